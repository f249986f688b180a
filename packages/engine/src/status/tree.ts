/** Each task, followed by its children. */
export function everyTask<T extends { readonly children: readonly T[] }>(tasks: readonly T[]): T[] {
  return tasks.flatMap((task) => (task.children.length > 0 ? [task, ...everyTask(task.children)] : task));
}

/** The tasks that are counted: a fan-out or a team only stands for those in it. */
export const leafTasks = <T extends { readonly children: readonly T[] }>(tasks: readonly T[]): T[] =>
  everyTask(tasks).filter(({ children }) => children.length === 0);
