import type { BoardView, NewTask, Task } from "@aw/board";
import type { Command } from "@aw/evidence";
import type { Settings, TaskSpec } from "../plan/plan.ts";

/** A task on one of aw's boards. */
export type BoardTask = Task<TaskSpec>;
export type Tasks = BoardView<TaskSpec>;

export function specOf(task: BoardTask): TaskSpec {
  if (!task.payload) throw new Error(`Task ${task.id} was not put on this board by aw.`);
  return task.payload;
}

export const nameOf = (task: BoardTask): string => specOf(task).name;

export function agentNameOf({ work }: TaskSpec): string | null {
  return work.kind === "agent" ? work.agent : null;
}

export const agentNamesOf = (specs: readonly TaskSpec[]): string[] => [
  ...new Set(specs.flatMap((spec) => agentNameOf(spec) ?? [])),
];

/** All that must pass before the task lands. */
export const checksOf = (spec: TaskSpec, settings: Settings): Command[] => [...settings.checks, ...spec.checks];

/** Whether each of `required` is among the checks that `passed`. */
export function covers(passed: readonly Command[], required: readonly Command[]): boolean {
  const texts = new Set(passed.map((check) => JSON.stringify(check)));
  return required.every((check) => texts.has(JSON.stringify(check)));
}

export function toNewTask(spec: TaskSpec, dependsOn: readonly string[]): NewTask<TaskSpec> {
  const common = { subject: spec.name, dependsOn, payload: spec };
  if (spec.work.kind === "gate") return common;
  const worker = { agentType: agentNameOf(spec) ?? "command", isolation: "worktree" } as const;
  return { ...common, verify: spec.verify, worker, hostCompletes: true };
}

/** The ids given, and those of all the tasks that depend on them. */
export function withDependents(tasks: Tasks, ids: Iterable<string>): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) for (const dependent of tasks.dependents(id)) reached.add(dependent);
  return reached;
}
