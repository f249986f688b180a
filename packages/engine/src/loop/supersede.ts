import type { Board, BoardTransaction } from "@aw/board";
import { isSame, outdated } from "../decide/plan-changes.ts";
import { sortTasks } from "../plan/graph.ts";
import type { TaskSpec } from "../plan/plan.ts";
import type { Entry } from "../store/records.ts";
import { type BoardTask, nameOf, specOf, toNewTask, withDependents } from "../store/tasks.ts";
import type { Context } from "./context.ts";

/** Makes the board hold exactly the plan's tasks, and returns what the ledger should say of it. */
export function applyPlan(board: Board<TaskSpec>, specs: readonly TaskSpec[]): Promise<Entry[]> {
  const order = sortTasks(specs);
  if ("cycle" in order) throw new Error("A plan with a cycle was not refused.");
  return board.batch((tx) => {
    const reasons = outdated(tx.list(), specs);
    const retired = tx.supersede([...reasons.keys()]);
    put(tx, order.sorted);
    return explain(retired, reasons);
  });
}

/** Replaces a task and its dependents with new ones, stopping any that are at work. Their commits stay until a rebuild. */
export async function redo({ board, jobs, ledger }: Context, id: string, reason: string): Promise<void> {
  const busy = () => [...withDependents(board, [id])].filter((other) => jobs.has(other));
  while (busy().length > 0) await Promise.all(busy().map((other) => jobs.stop(other, "interrupt")));
  const retired = await board.batch((tx) => {
    const tasks = tx.supersede([id]);
    put(tx, tasks.map(specOf));
    return tasks;
  });
  await ledger.append(explain(retired, new Map([[id, reason]])));
}

/** Creates the tasks that are missing, and updates the limits of the rest. `specs` has dependencies first. */
function put(tx: BoardTransaction<TaskSpec>, specs: readonly TaskSpec[]): void {
  const byName = new Map(tx.list().map((task) => [nameOf(task), task]));
  for (const spec of specs) {
    const existing = byName.get(spec.name);
    const dependsOn = spec.dependsOn.flatMap((name) => byName.get(name)?.id ?? []);
    if (!existing) byName.set(spec.name, tx.create(toNewTask(spec, dependsOn)));
    else if (!isSame(existing.payload, spec)) tx.update(existing.id, { payload: spec });
  }
}

/** A task that never started loses nothing, and goes unmentioned. */
function explain(retired: readonly BoardTask[], reasons: ReadonlyMap<string, string>): Entry[] {
  const names = new Map(retired.map((task) => [task.id, nameOf(task)]));
  return retired
    .filter(({ attempt }) => attempt > 0)
    .map((task) => {
      const cause = task.dependsOn.flatMap((id) => names.get(id) ?? [])[0];
      return { type: "superseded", task: nameOf(task), reason: reasons.get(task.id) ?? `it depends on ${cause}` };
    });
}
