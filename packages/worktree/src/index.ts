export { type Baseline, type CaptureOptions, captureCheckout, readBaseline } from "./checkouts/capture.ts";
export { type LinkedWorktree, LinkedWorktrees } from "./checkouts/linked.ts";
export { type Applied, applyToWorkingTree, snapshotWorkingTree } from "./checkouts/working-tree.ts";
export {
  Depot,
  obstacleToExport,
  problemWithRemote,
  type Shipment,
  type Shipped,
  withoutLogin,
} from "./exchange/depot.ts";
export { GitError, type GitErrorCode } from "./git/error.ts";
export { together } from "./git/together.ts";
export type { Blindfold } from "./pool/blind-git.ts";
export type { KeptPaths } from "./pool/kept-paths.ts";
export { remove as removePath } from "./pool/paths.ts";
export { WorktreePool } from "./pool/pool.ts";
export type { Snapshot, Worktree } from "./pool/worktree.ts";
export { lendersOf } from "./repository/alternates.ts";
export { inspectBranch, isCheckedOut, refsUnder } from "./repository/branches.ts";
export { type CheckoutMerge, mergeAll, mergeIntoCheckout } from "./repository/checkout-merge.ts";
export type { Change } from "./repository/diffs.ts";
export {
  type BlamedLines,
  blame,
  commitsBeyond,
  diffStat,
  type FileStat,
  filesOf,
  parseCommit,
  rawCommits,
} from "./repository/history.ts";
export { heldAsCopies, holdsWork, type Work } from "./repository/holds-work.ts";
export { hasUncommittedChanges, type Location, locateRepository } from "./repository/location.ts";
export { type Merge, merge } from "./repository/merge.ts";
export type { Commit } from "./repository/objects.ts";
export { currentBranchRef, peekRef } from "./repository/peek.ts";
export type { RefUpdate } from "./repository/refs.ts";
export { type Push, Remote } from "./repository/remote.ts";
export { Repository } from "./repository/repository.ts";
export { gitVersion, requireUsable } from "./repository/requirements.ts";
export { branchesNamed, branchRefOf, commitIdIn, resolveCommit, trailersSince } from "./repository/revisions.ts";
export { userIn, userOf } from "./repository/settings.ts";
export { requireSigner, signsCommits, writeBranchCommit } from "./repository/signing.ts";
export { type CommitChange, type Listing, Trees } from "./repository/trees.ts";
