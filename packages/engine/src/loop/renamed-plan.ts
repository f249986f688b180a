import { existsSync } from "node:fs";
import { basename } from "node:path";
import { BoardError } from "@aw/board";
import { JournalError } from "@aw/journal";
import { outdated } from "../decide/plan-changes.ts";
import { InputError } from "../input/error.ts";
import { listsTasks, type Plan } from "../plan/plan.ts";
import { boardNames, type Reading, readBoard } from "../status/read.ts";
import type { Project } from "../store/places.ts";
import { specOf } from "../store/tasks.ts";

/** A board is named for its plan's file, so renaming the file would start a new one, and pay for all its work again. */
export function requireNotRenamed(plan: Plan, project: Project): void {
  if (!("file" in plan.source) || !listsTasks(plan.source) || plan.settings.evaluating) return;
  if (!plan.tasks.some(({ work }) => work.kind === "agent")) return;
  for (const name of boardNames(project)) {
    const reading = readIfSound(project, name);
    const source = reading?.plan.source;
    if (!reading || !source || !("file" in source) || existsSync(source.file) || !hasPaidFor(reading, plan)) continue;
    const cause = `${basename(source.file)} is gone, and agents have done tasks of this plan on its board, "${name}".`;
    const cure = `To continue that board, add "name: ${name}" to the plan, or give a task list --name ${name}. --fresh does them again.`;
    throw new InputError("REFUSED", `${cause} ${cure}`);
  }
}

function hasPaidFor({ tasks }: Reading, plan: Plan): boolean {
  const changed = outdated(tasks.list(), plan.tasks);
  return tasks.list().some((task) => specOf(task).work.kind === "agent" && task.attempt > 0 && !changed.has(task.id));
}

/** Damage to another board is no reason to refuse this one. */
function readIfSound(project: Project, name: string): Reading | undefined {
  try {
    return readBoard(project, name);
  } catch (error) {
    if (error instanceof JournalError || error instanceof BoardError) return undefined;
    throw error;
  }
}
