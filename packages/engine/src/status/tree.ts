import type { RunStatus, TaskStatus } from "./task-status.ts";

/** Each task, followed by its children. */
export function everyTask<T extends { readonly children: readonly T[] }>(tasks: readonly T[]): T[] {
  return tasks.flatMap((task) => (task.children.length > 0 ? [task, ...everyTask(task.children)] : task));
}

/** Each run, followed by its reviewers' runs. */
export const withReviews = (runs: readonly RunStatus[]) => runs.flatMap((run) => [run, ...run.reviews]);

/** What these runs and their reviewers were charged, one by one. */
export const spendsOf = (runs: readonly RunStatus[]) => withReviews(runs).flatMap(({ spend }) => spend ?? []);

/**
 * The tasks that are counted: a fan-out or a team only stands for those in it. But a team lands as one, so one that has
 * come to rest short of that is counted itself, however its workers did.
 */
export function countedTasks<T extends Pick<TaskStatus, "kind" | "phase"> & { readonly children: readonly T[] }>(
  tasks: readonly T[],
): T[] {
  return tasks.flatMap((task) => {
    const isOne = task.kind === "team" && task.phase !== "running" && task.phase !== "completed";
    return isOne || task.children.length === 0 ? task : countedTasks(task.children);
  });
}
