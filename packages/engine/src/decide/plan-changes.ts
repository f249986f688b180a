import { commandOf } from "@aw/evidence/store";
import type { TaskSpec } from "../plan/plan.ts";
import { type BoardTask, specOf } from "../store/tasks.ts";
import { successorsIn } from "./successor.ts";

/** The parts of a task that its result depends on, as a person would name them. Its limits are not among them. */
export function essence({
  work,
  checks,
  scope,
  dependsOn,
  tier,
  completion,
  ...flow
}: TaskSpec): Record<string, unknown> {
  return {
    kind: flow.team ? "team" : work.kind,
    prompt: work.kind === "agent" && work.prompt,
    agent: work.kind === "agent" && [work.agent, work.model],
    command: work.kind === "command" && work.command,
    question: work.kind === "gate" && work.question,
    subject: work.kind === "gate" && work.approvalFor,
    checks: checks.map(commandOf),
    scope,
    // Review goes by the tier in the run's contract, so a result from under another one cannot stand.
    tier: tier ?? null,
    completion: completion ?? "optional",
    reviewer: flow.review ?? null,
    "result schema": flow.resultSchema ?? null,
    inputs: Object.entries(flow.inputs ?? {})
      .map(([name, { from, pointer }]) => [name, from, pointer])
      .sort(),
    parameters: Object.entries(flow.params ?? {}).sort(),
    items: flow.forEach ?? null,
    item: flow.item?.value ?? null,
    trial: flow.trial ?? null,
    dependencies: [...new Set(dependsOn)].sort(),
  };
}

export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** By id on the board: why the plan supersedes that task. Their dependents follow. */
export function outdated(tasks: readonly BoardTask[], specs: readonly TaskSpec[]): Map<string, string> {
  const successorOf = successorsIn(specs);
  const reasons = new Map<string, string>();
  for (const task of tasks) {
    const reason = differenceOf(task, successorOf(task));
    if (reason) reasons.set(task.id, reason);
  }
  return reasons;
}

function differenceOf(task: BoardTask, spec: TaskSpec | undefined): string | undefined {
  if (!spec) return "it was removed from the plan";
  const [before, after] = [essence(specOf(task)), essence(spec)];
  // No verdict stands on a task that has failed, and another reviewer may be the cure.
  const counts = (key: string) => key !== "reviewer" || !task.workerFailed;
  const part = Object.keys(after).find((key) => counts(key) && !isSame(before[key], after[key]));
  if (part) return `its ${part} changed`;
  // The board fixes the policy at creation. Once the task has landed, the policy has done its job.
  return task.status !== "completed" && !spec.forEach && task.verify !== spec.verify
    ? "the way it is verified changed"
    : undefined;
}
