import {
  applyToWorkingTree,
  currentBranchRef,
  heldAsCopies,
  holdsWork,
  mergeIntoCheckout,
  type Repository,
} from "@aw/worktree";
import { markApplied } from "../base/applied.ts";
import { ownFiles } from "../base/start.ts";
import { requireCommit } from "../landing/tip.ts";
import { stackOf } from "../stacks/branches.ts";
import { combine } from "../stacks/combine.ts";
import type { Reading } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { withWorkers } from "../status/teams.ts";
import { appliedRefOf, RUN_TRAILER } from "../store/places.ts";
import type { Audit } from "../verify/audit.ts";
import { examineBoard } from "../verify/board.ts";
import type { VerifiedBoard } from "../verify/records.ts";
import { declined, landingsOn, unaccepted, unfinished, unproven, unsettled } from "./hand-over.ts";
import { requirePerson } from "./person.ts";

/** How a board's work came into the user's checkout. */
type Taken =
  | {
      /** After a `merge`, the tree is one that no check has seen. */
      readonly how: "already" | "fast-forward" | "merge";
      readonly into: string;
      readonly commit: string;
      /** How many commits from before the board's base came along. They have no receipts. */
      readonly brought_along: number;
    }
  | {
      readonly how: "applied";
      /** The files that were written or removed. */
      readonly paths: string[];
      /** Whether the user's files are now exactly a tree that landed. */
      readonly exact: boolean;
    };

type Refused = { readonly refusal: string };

export interface MergeOptions {
  /** Take what has landed, though some tasks have not. */
  readonly partial?: boolean;
  /** Make the change in the user's files, and leave their branch and index alone. */
  readonly apply?: boolean;
  /** Under `land: separate`: only this task's branch, with those that it is stacked on. */
  readonly task?: string;
}

export type BoardMerge = { readonly audit: Audit } & (
  | { readonly merged: false; readonly refusals: string[] }
  | (Taken & {
      readonly merged: true;
      /** The branch, or a pattern that matches the branches. */
      readonly from: string;
      /** Several branches were merged with one another, which no check has seen. */
      readonly combined: boolean;
      /** The landed tasks whose own account of their work does not hold. It was optional, so it failed nothing. */
      readonly invalid_completions: string[];
    })
);

/** Verifies a board and merges its tip into the user's branch, or refuses and changes nothing. */
export async function mergeBoard(reading: Reading, { partial, apply, task }: MergeOptions = {}): Promise<BoardMerge> {
  const { project } = reading;
  requirePerson(project.env, "Merging");
  const branches = stackOf(reading, task);
  const landings =
    task === undefined ? withWorkers(reading, [...reading.progress.landings.values()]) : landingsOn(reading, branches);
  await using repository = await openRepository(reading);
  const verified = await examineBoard(reading, repository);
  const { audit } = verified;
  const refusals = unsettled(reading, verified);
  if (refusals.length > 0) refusals.push(...waysPastMovedBranch(reading, audit));
  else {
    if (!partial && task === undefined) refusals.push(...unfinished(reading));
    refusals.push(...unproven(reading, branches));
    refusals.push(...declined(landings, verified), ...unaccepted(landings, verified));
  }
  if (refusals.length > 0) return { merged: false, refusals, audit };

  // By ids, so that what is merged is what was verified.
  const whole = await combine(reading, repository, branches);
  if ("refusal" in whole)
    return { merged: false, refusals: [`${whole.refusal} Take one at a time, with --task.`], audit };
  const tip = whole.commit;
  const from = whole.isChecked ? (branches.at(-1)?.name ?? reading.places.branch) : `${reading.places.branch}-*`;
  const runs = landings.flatMap(({ landing }) => (landing.commit ? landing.run : []));
  const result = await (apply
    ? applyTip(reading, repository, tip)
    : mergeTip(reading, repository, { tip, from, runs }, verified));
  if ("refusal" in result) return { merged: false, refusals: [result.refusal], audit };
  const invalid_completions = landings.flatMap(({ task, landing }) =>
    verified.runs.get(landing.run)?.outcome?.completion?.status === "invalid" ? task : [],
  );
  return { merged: true, ...result, from, combined: !whole.isChecked, invalid_completions, audit };
}

/** People add commits of their own to the branch, and then that is all that is wrong. */
function waysPastMovedBranch({ places: { branch } }: Reading, { faults }: Audit): string[] {
  if (faults.length === 0 || faults.some(({ file }) => file !== `refs/heads/${branch}`)) return [];
  return [
    `To take ${branch} as it is now, unverified: git merge ${branch}`,
    `To take only what landed, set it aside first: git branch -m ${branch} ${branch}-mine`,
  ];
}

async function mergeTip(
  { progress, project }: Reading,
  repository: Repository,
  { tip, from, runs }: { tip: string; from: string; runs: readonly string[] },
  { sha256 }: VerifiedBoard,
): Promise<Taken | Refused> {
  if (progress.footing.isUncommitted) {
    const cure = 'Take the change with "aw merge --apply". Or commit your work, and run the plan with --onto HEAD.';
    return { refusal: `The board started from your uncommitted work, which a merge would commit. ${cure}` };
  }
  const head = await repository.objects.readCommit("HEAD");
  const into = (await currentBranchRef(project.location, project.env))?.replace("refs/heads/", "");
  // After a squash or a rebase git would merge it again, and undo what has been done to it since.
  const work = { tips: [tip], trailer: { key: RUN_TRAILER, values: runs } };
  if (head && into && into !== from && (await holdsWork(project.location, project.env, head.id, work)))
    return { how: "already", into, commit: head.id, brought_along: 0 };
  const brought_along = head ? await repository.distance("HEAD", progress.base) : 0;
  const rewritten = brought_along > 0 && (await branchThatDroppedBase(progress, repository));
  if (rewritten) {
    const cause = `${rewritten} no longer has the commit that the board started from, and a merge would bring it back.`;
    return {
      refusal: `${cause} Move the results first, which calls no agent if they still apply: run the plan with --onto ${rewritten}.`,
    };
  }
  const message = `Merge branch '${from}'\n\nAw-Board-Receipt: ${sha256}\n`;
  const copies = head ? await copiesIn(project, head.id, tip) : [];
  const result = await mergeIntoCheckout(repository, tip, from, message, copies);
  return "refusal" in result ? result : { ...result, brought_along };
}

const copiesIn = ({ location, env }: Reading["project"], head: string, tip: string) =>
  heldAsCopies(location, env, head, { tips: [tip], key: RUN_TRAILER });

/** A person who amends, resets or rebases a branch may have done so to be rid of something, such as a secret. */
async function branchThatDroppedBase({ base, footing: { branch } }: Reading["progress"], repository: Repository) {
  const now = branch && (await repository.commitAt(branch));
  return now && (await repository.distance(now, base)) > 0 ? branch.replace(/^refs\/(heads|remotes)\//, "") : undefined;
}

async function applyTip({ project, progress }: Reading, repository: Repository, id: string): Promise<Taken | Refused> {
  const [base, tip] = await Promise.all([requireCommit(repository, progress.base), requireCommit(repository, id)]);
  const leftOut = progress.plan ? ownFiles(progress.plan, project.location.root) : [];
  const head = await repository.objects.readCommit("HEAD");
  const held = head ? [head.id, ...(await copiesIn(project, head.id, id))] : [];
  const applied = await repository.objects.readCommit(appliedRefOf(progress.opened.board));
  const result = await applyToWorkingTree(repository, { base, tip, held, applied }, leftOut);
  if ("refusal" in result) return result;
  await markApplied(repository, progress, id);
  return { how: "applied", paths: result.paths, exact: result.isExact };
}
