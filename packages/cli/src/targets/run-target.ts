import { jobTarget, type RunTarget, taskTarget } from "@aw/engine/live";
import { findTask, findTaskOrBoard, homeOf, type Reading } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { jobOr } from "./job-or.ts";

export interface TargetFlags extends Flags {
  readonly board?: string;
}

/** The run of that id, or the latest of that task or job. */
export async function runCalled(name: string, flags: TargetFlags): Promise<RunTarget> {
  const target = await jobOr(name, flags, (project) => findTask(project, name, flags.board));
  return target.job ? jobTarget(homeOf(process.env), target.job, name) : taskTarget(target.found);
}

/** As {@link runCalled}, for a command that also takes a whole board. */
export async function runOrBoardCalled(name: string | undefined, flags: TargetFlags): Promise<RunTarget | Reading> {
  const target = await jobOr(name, flags, (project) => findTaskOrBoard(project, name, flags.board));
  if (target.job) return jobTarget(homeOf(process.env), target.job, name ?? "");
  return "task" in target.found ? taskTarget(target.found) : target.found;
}
