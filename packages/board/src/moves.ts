import { BoardError } from "./errors.ts";
import { count } from "./inputs.ts";
import { refusalOf } from "./matrix.ts";
import type { Fields } from "./record.ts";
import type { Actor, Status, Task } from "./task.ts";

/** The fields that change when `actor` moves a task to `to`. Throws if it may not. */
export function move(task: Task, to: Status, actor: Actor): Fields<never> {
  if (to === "running") assertFree(task);
  const refusal = refusalOf(task, to, actor);
  if (refusal) throw new BoardError("ILLEGAL_TRANSITION", refusal, task.id);
  switch (to) {
    case "running":
      return { status: to, attempt: task.attempt + 1 };
    case "pending":
      if (task.status === "blocked") return { status: to };
      return { status: to, owner: null, worker_failed: false, checks: null, approved_attempt: null };
    case "completed":
      if (task.hostCompletes && actor === "root") return { approved_attempt: task.attempt };
      return task.hold ? { status: to, hold: null } : { status: to };
    default:
      return { status: to };
  }
}

function assertFree({ id, status, owner, hold }: Task): void {
  if (owner !== null && (status === "running" || status === "verifying")) {
    throw new BoardError("ALREADY_CLAIMED", `Task ${id} is already held by ${owner}. Take another task.`, id);
  }
  if (hold && status === "pending") {
    throw new BoardError(
      "TASK_HELD",
      `Task ${id} was put on hold by ${hold.by}: ${hold.reason}. Clear the hold first.`,
      id,
    );
  }
}

export function assertAttempt({ id, attempt: current }: Task, attempt: number): void {
  if (count(attempt, "attempt") === current) return;
  const message = `Task ${id} is on attempt ${current}, so attempt ${attempt} no longer counts. Discard its outcome.`;
  throw new BoardError("STALE_ATTEMPT", message, id);
}

export function assertOpen({ id, status }: Task): void {
  if (status !== "completed") return;
  throw new BoardError("TASK_COMPLETED", `Task ${id} is completed and accepts only notes. Create a new task.`, id);
}

export function assertNotRunning({ id, status }: Task): void {
  if (status !== "running") return;
  throw new BoardError("TASK_RUNNING", `Task ${id} is running and cannot be removed. Let it finish first.`, id);
}
