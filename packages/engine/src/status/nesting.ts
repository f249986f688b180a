import type { Failure } from "../store/records.ts";
import { type BoardTask, isFanOut, parentOf, specOf } from "../store/tasks.ts";
import type { Phase } from "./phase.ts";
import type { TaskStatus } from "./task-status.ts";

/** An open fan-out is in the first of these that any of its items is in. */
const TELLING: Phase[] = ["running", "landing", "interrupted", "queued", "failed", "paused", "needs_review", "held"];

/** The statuses of the tasks, with each item under its fan-out. */
export function nested(tasks: readonly BoardTask[], statusOf: (task: BoardTask) => TaskStatus): TaskStatus[] {
  const top = tasks.filter((task) => parentOf(task) === undefined).map(statusOf);
  const fanOuts = new Map(top.flatMap((task) => (task.kind === "fan-out" ? [[task.id, task] as const] : [])));
  const items = tasks.filter((task) => parentOf(task) !== undefined);
  for (const item of items.sort((a, b) => (specOf(a).item?.index ?? 0) - (specOf(b).item?.index ?? 0))) {
    fanOuts.get(parentOf(item) ?? "")?.children.push(statusOf(item));
  }
  for (const fanOut of fanOuts.values()) {
    if (fanOut.phase !== "queued" || fanOut.children.length === 0) continue;
    const phases = new Set(fanOut.children.map(({ phase }) => phase));
    fanOut.phase = TELLING.find((phase) => phases.has(phase)) ?? "landing";
    fanOut.status = "running";
  }
  return top;
}

/** Why a fan-out could not get its items. */
export function expansionFailure(task: BoardTask): Failure | null {
  if (!task.hold || !isFanOut(task)) return null;
  const cause = { code: "INPUT_INVALID", message: task.hold.reason, suggestion: null };
  return { ...cause, retryable: false, retry_at: null, paths: [], last_lines: [] };
}

/** The tasks of a team at work that wait for its lead, and so not for a person. */
export function awaitingLead({ kind, phase, children }: TaskStatus): TaskStatus[] {
  const isLed = kind === "team" && phase === "running";
  return isLed ? children.filter((child) => child.phase === "needs_review" || child.phase === "todo") : [];
}
