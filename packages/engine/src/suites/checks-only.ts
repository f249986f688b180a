import { InputError } from "../input/error.ts";
import { failureOf } from "../store/attempt.ts";
import type { Progress } from "../store/progress.ts";
import { type BoardTask, nameOf } from "../store/tasks.ts";

/** The task's latest run, if it finished its work and then failed its checks, or got no verdict from its reviewer. */
export function failedChecksOf(task: BoardTask, progress: Progress): string | undefined {
  const attempt = progress.attemptsOf(nameOf(task)).at(-1);
  if (attempt?.id !== task.id || !attempt.sealed?.snapshot || !attempt.sealed.work?.succeeded) return undefined;
  return ["CHECK_FAILED", "SETUP_FAILED", "REVIEW_FAILED"].includes(failureOf(attempt)?.code ?? "")
    ? attempt.run
    : undefined;
}

export function nothingToCheck(task: BoardTask): InputError {
  const cure = "Leave out --checks-only to have its work done again.";
  return new InputError("REFUSED", `"${nameOf(task)}" has no finished work that failed its checks. ${cure}`);
}
