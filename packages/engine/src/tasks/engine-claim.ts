import { currentAttempt, nextStep } from "../decide/next-step.ts";
import type { Progress } from "../store/progress.ts";
import type { BoardTask } from "../store/tasks.ts";

/** Why nobody but the engine may move or delete the task now. Undefined if others may. */
export function engineClaimOn(task: BoardTask, progress: Progress): string | undefined {
  if (progress.landings.has(task.id) || progress.displaced.has(task.id)) {
    return `Task ${task.id} is on the branch, and stays. To take its change back, add a task that undoes it.`;
  }
  const isInHand =
    task.status === "verifying" && currentAttempt(task, progress) && nextStep(task, progress).do !== "nothing";
  return isInHand ? `The host is landing or retrying task ${task.id}. Wait for that.` : undefined;
}
