import { type Attempt, failureOf } from "../store/attempt.ts";
import type { Progress } from "../store/progress.ts";
import { type BoardTask, nameOf, specOf } from "../store/tasks.ts";

/** What the host does next for a task that has no process running. */
export type Step =
  | { readonly do: "requeue"; readonly cause: "interruption" | "failure" }
  | { readonly do: "report" | "review" | "land" | "mark-failed"; readonly attempt: Attempt }
  | { readonly do: "complete" }
  | {
      readonly do: "nothing";
      readonly because: "not-started" | "in-flight" | "completed" | "failed" | "needs-review" | "unpicked";
    };

export const FREE_CONFLICTS = 2;

/** The attempt that the task's status speaks of. */
export const currentAttempt = (task: BoardTask, progress: Progress): Attempt | undefined =>
  task.owner === null ? undefined : progress.attempts.get(task.owner);

/** Whether nothing more is asked of it: it has completed, or another candidate was picked in its place. */
export const isSettled = ({ id, status }: Pick<BoardTask, "id" | "status">, { picks }: Progress): boolean =>
  status === "completed" || picks.isPassedOver(id);

/**
 * Reads only the two journals, so a crash at any point leaves a state from which the same steps carry on. A running
 * task's attempt must have been sealed or withdrawn first, unless a fleet has it.
 */
export function nextStep(task: BoardTask, progress: Progress): Step {
  if (task.status === "completed") return { do: "nothing", because: "completed" };
  if (!task.worker || task.status === "blocked" || task.status === "pending")
    return { do: "nothing", because: "not-started" };

  const attempt = currentAttempt(task, progress);
  if (attempt?.fleet && !attempt.sealed) return { do: "nothing", because: "in-flight" };
  if (!attempt?.sealed || (attempt.sealed.verdict === "interrupted" && !attempt.sealed.error)) {
    return { do: "requeue", cause: "interruption" };
  }
  if (task.status === "running") return { do: "report", attempt };
  return stepOnceReported(task, attempt, progress);
}

/** Whether a task that the board still has as running has passed, and is on its way to the branch or there already. */
export function isLandingUnreported(
  task: BoardTask,
  progress: Progress,
  attempt = currentAttempt(task, progress),
): boolean {
  if (task.status !== "running" || attempt?.run !== task.owner || attempt.sealed?.verdict !== "passed") return false;
  return progress.landings.has(task.id) || stepOnceReported(task, attempt, progress).do === "land";
}

function stepOnceReported(task: BoardTask, attempt: Attempt, progress: Progress): Step {
  if (progress.picks.isPassedOver(task.id)) return { do: "nothing", because: "unpicked" };
  if (task.workerFailed) {
    if (attempt.sealed?.waived) return { do: "requeue", cause: "interruption" };
    return mayRetry(task, progress) ? { do: "requeue", cause: "failure" } : { do: "nothing", because: "failed" };
  }
  if (progress.landings.has(task.id) || specOf(task).trial) return { do: "complete" };
  if (attempt.refused) return { do: "mark-failed", attempt };
  if (specOf(task).pick && !progress.picks.isPicked(task.id)) return { do: "nothing", because: "unpicked" };
  if (specOf(task).review && !attempt.isReviewed) return { do: "review", attempt };
  if (needsVerdict(task, attempt.sealed?.passed ?? [])) return { do: "nothing", because: "needs-review" };
  return { do: "land", attempt };
}

/** A task that is to be verified by checks, and turns out to have none, needs one too. `passed` are its run's. */
export const needsVerdict = ({ verify, approvedAttempt, attempt }: BoardTask, passed: readonly unknown[]): boolean =>
  approvedAttempt !== attempt && (verify === "leader" || (verify === "checks" && passed.length === 0));

function mayRetry(task: BoardTask, progress: Progress): boolean {
  const latest = currentAttempt(task, progress);
  if (latest?.isChecksOnly || !failureOf(latest)?.retryable) return false;
  const failures = progress
    .attemptsOf(nameOf(task))
    .filter(({ id, isExcused, sealed }) => id === task.id && !isExcused && !sealed?.waived)
    .flatMap((attempt) => failureOf(attempt) ?? [])
    .filter(({ retryable }) => retryable);
  const conflicts = failures.filter(({ code }) => code === "MERGE_CONFLICT").length;
  return failures.length - Math.min(conflicts, FREE_CONFLICTS) <= specOf(task).retries;
}
