import { type Repository, snapshotWorkingTree } from "@aw/worktree";
import { isOpen, type Plan } from "../plan/plan.ts";
import type { RunOptions } from "../run/run-plan.ts";
import { openRepository } from "../status/repository.ts";
import { appliedRefOf, placesOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { ownFiles } from "./start.ts";

/** Notes that the person has taken this tip into their files. */
export const markApplied = ({ refs }: Repository, progress: Progress, tip: string): Promise<void> =>
  refs.update({ ref: appliedRefOf(progress.opened.board), to: tip });

/**
 * Whether a prompt, such as "fix the tests", is a new request though its text is an earlier one's: that one's result
 * was taken, and the files have changed since. Continuing that board would call no agent, and say that all is done.
 */
export async function isAskedAnew(
  plan: Plan,
  { fromWorkingTree, project }: RunOptions,
  earlier: Progress | undefined,
): Promise<boolean> {
  if (!earlier || !fromWorkingTree || "file" in plan.source || isOpen(plan.source)) return false;
  await using repository = await openRepository({ project, places: placesOf(project, plan.name) });
  const applied = await repository.objects.readCommit(appliedRefOf(earlier.opened.board));
  return (
    applied !== undefined &&
    applied.tree !== (await snapshotWorkingTree(repository, ownFiles(plan, repository.location.root)))
  );
}
