import { inspectBranch } from "@aw/worktree";
import { isSame } from "../decide/plan-changes.ts";
import { listsTasks, type Plan } from "../plan/plan.ts";
import type { Reading } from "../status/read.ts";
import { isAtRest } from "../verify/board.ts";
import { maySeal } from "../verify/board-receipt.ts";
import type { RunOptions } from "./run-plan.ts";

/** Whether the board is at rest and unedited under this very plan, with every task completed and the branch at its tip. */
export async function isFinished(plan: Plan, reading: Reading, { fresh }: Pick<RunOptions, "fresh">): Promise<boolean> {
  const { project, places, progress, history, tasks } = reading;
  if (fresh || !isAtRest(reading) || history.requests.size > 0) return false;
  if (reading.plan.digest !== plan.digest || !isSame(reading.plan.source, plan.source)) return false;
  // Whether those have passed is for the engine to say.
  if (plan.settings.finalChecks?.length) return false;
  if (!tasks.list().every(({ status }) => status === "completed")) return false;
  if (!maySeal(project, reading, true)) return false;
  return (await inspectBranch(project.location, project.env, places.branch)).commit === progress.tip;
}

/** Whether running the plan would change nothing, so that its board already says how the run would end. */
export async function isUpToDate(plan: Plan, reading: Reading, options: RunOptions): Promise<boolean> {
  const { history, progress, tasks } = reading;
  if (!listsTasks(plan.source) || options.only || options.onto !== undefined || options.fromWorkingTree) return false;
  if (history.engine?.plan !== plan.digest || history.engine.ended?.reason !== "settled") return false;
  // In these cases the board moves, if its base has.
  if (progress.landings.size === 0 || progress.footing.planned !== plan.settings.base) return false;
  if (progress.footing.isWorkingTree || progress.footing.land !== "together" || progress.suites.halt) return false;
  // A log that was cut short may hold nothing but completed tasks.
  const landed = [...progress.landings.keys()];
  if (tasks.list().length < plan.tasks.length || !landed.every((id) => tasks.get(id))) return false;
  return isFinished(plan, reading, options);
}
