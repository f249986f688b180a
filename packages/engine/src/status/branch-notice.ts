import { inspectBranch } from "@aw/worktree";
import { tipRefOf } from "../store/places.ts";
import type { Reading } from "./read.ts";

export async function branchNotice({ project, places: { branch }, progress, history, isEngineAlive }: Reading) {
  if (progress.plan?.settings.evaluating) return 'none, since it is an evaluation. "aw eval report" has the results.';
  const { commit, checkedOutAt } = await inspectBranch(project.location, project.env, branch);
  const tip = tipRefOf(progress.opened.board);
  if (commit === progress.tip || (commit === null && progress.tip === progress.base)) return null;
  const isOurs = commit !== null && history.branchCommits.has(commit);
  if (checkedOutAt && isOurs) {
    return `${branch} is checked out in ${checkedOutAt}, so aw leaves it behind. To catch up, run there: git reset --keep ${tip}`;
  }
  // A live engine may have moved it since the ledger was read.
  if (isEngineAlive && !checkedOutAt) return null;
  if (commit === null)
    return `${branch} was deleted. The board's tip is ${tip}, and running the plan makes the branch again.`;
  if (isOurs) return `${branch} is not at the board's tip. To put it there: git branch -f ${branch} ${tip}`;
  const cure = `To keep that work and let aw make the branch again: git branch -m ${branch} ${branch}-mine`;
  return `${branch} was moved outside aw, so aw leaves it alone. The board's tip is ${tip}. ${cure}`;
}
