import { digest } from "@aw/evidence";
import { findStart } from "../base/start.ts";
import { InputError } from "../input/error.ts";
import type { RunOptions } from "../run/run-plan.ts";
import { isFinished } from "../run/up-to-date.ts";
import type { Reading } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import type { ScriptPlan } from "./plan.ts";

/**
 * The board, if it already says how the script would end. A script is deterministic, so it does if the script has
 * returned, nothing that it was given has changed since, and all its leaves are on the branch.
 */
export async function boardIfUpToDate(
  given: ScriptPlan,
  options: Omit<RunOptions, "config">,
): Promise<Reading | undefined> {
  return (await isUpToDate(given, options)) ? given.reading : undefined;
}

/** Whether the script, what it is given, or a script that it called differs from what its board last ran. */
export function isEdited({ plan, child }: ScriptPlan, { plan: recorded, progress }: Reading): boolean {
  const { ending } = progress.script;
  return recorded.digest !== plan.digest || (ending?.state === "done" && !hasSameChildren(ending.children, child));
}

async function isUpToDate(given: ScriptPlan, options: Omit<RunOptions, "config">): Promise<boolean> {
  const { plan, reading } = given;
  if (reading?.progress.script.ending?.state !== "done" || !(await isFinished(plan, reading, options))) return false;
  const { project, places, progress, tasks } = reading;
  if (isEdited(given, reading) || !tasks.list().every(({ id }) => progress.landings.has(id))) return false;

  await using repository = await openRepository({ project, places });
  const start = await findStart(plan, options, repository, progress);
  if (start.isAsked || start.footing.isWorkingTree) return false;
  const commits = start.committed === progress.base ? 0 : await repository.distance(progress.tip, start.committed);
  if (commits > 0) options.onEvent?.({ type: "behind-head", ref: start.footing.ref, commits });
  return true;
}

function hasSameChildren(children: Readonly<Record<string, string | null>>, child: ScriptPlan["child"]): boolean {
  try {
    return Object.entries(children).every(([path, before]) => digest(child(path).text) === before);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
