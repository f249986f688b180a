import { currentBranchRef, holdsWork, peekRef } from "@aw/worktree";
import { type LandedBranch, outermostTips } from "../stacks/branches.ts";
import { appliedRefOf, RUN_TRAILER } from "../store/places.ts";
import type { Reading } from "./read.ts";

/** How a person has taken all that landed: into a branch, or with `aw merge --apply` into their files. */
export type Merged = { how: "merged"; into: string } | { how: "applied" };

const AW_BRANCH = /^refs\/(heads|remotes\/[^/]+)\/aw\//;

/**
 * Asks the repository and no record of aw's, so that a merge by hand counts and one that was undone does not. It looks
 * at the branch that the board started from and at the one that is checked out, and starts no git unless one has moved.
 */
export async function mergedOf(reading: Reading, branches: readonly LandedBranch[]): Promise<Merged | null> {
  const { project, progress, isEngineAlive } = reading;
  if (isEngineAlive || branches.length === 0) return null;
  const { location, env } = project;
  async function isHeldBy(ref: string): Promise<boolean> {
    const head = await peekRef(location, env, ref);
    if (head === undefined || head === progress.base) return false;
    const values = [...progress.landings.values()].flatMap(({ landing }) => (landing.commit ? landing.run : []));
    return await holdsWork(location, env, head, {
      tips: outermostTips(branches),
      trailer: { key: RUN_TRAILER, values },
    });
  }

  const { branch, isUncommitted } = progress.footing;
  // Such a board is never merged, only applied.
  const refs = isUncommitted ? [] : [branch, await currentBranchRef(location, env)];
  for (const ref of new Set(refs)) {
    if (ref && !AW_BRANCH.test(ref) && (await isHeldBy(ref)))
      return { how: "merged", into: ref.replace(/^refs\/(heads|remotes)\//, "") };
  }
  return (await isHeldBy(appliedRefOf(progress.opened.board))) ? { how: "applied" } : null;
}
