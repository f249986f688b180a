import type { Task } from "../task.ts";
import type { BoardView } from "../view.ts";

const MOST_IDS = 20;

const oneLine = (text: string) => text.replace(/\s+/g, " ");

export function idList(ids: readonly string[]): string {
  const shown = ids.slice(0, MOST_IDS).map((id) => `#${id}`);
  return ids.length > MOST_IDS ? `${shown.join(", ")} and ${ids.length - MOST_IDS} more` : shown.join(", ");
}

/** Keeps both ends, since a report usually opens with what was done and closes with how it went. */
export function clipped(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit / 2)} [… ${text.length - limit} characters left out …] ${text.slice(-limit / 2)}`;
}

/** A task on one line, with whatever the lead must know to act on it. */
export function summary<P>(board: BoardView<P>, task: Task<P>): string {
  const unmet = task.status === "blocked" ? board.unmetDeps(task.id) : [];
  const facts = [
    task.worker && `worker: ${task.worker.agentType}`,
    task.verify !== "leader" && `verify: ${task.verify}`,
    unmet.length > 0 && `waiting on ${idList(unmet)}`,
    task.hold && `held by ${task.hold.by}: ${task.hold.reason}`,
    task.workerFailed && "WORKER FAILED",
    task.checks === "failed" && "CHECKS FAILED",
    task.status === "verifying" && task.approvedAttempt !== null && "approved; the host is delivering it",
  ].filter(Boolean);
  const line = `#${task.id} [${task.status}] ${task.subject}${facts.length > 0 ? ` (${facts.join("; ")})` : ""}`;
  return clipped(oneLine(line), 1000);
}
