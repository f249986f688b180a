import type { Board, BoardTransaction } from "@aw/board";
import { isSame, outdated } from "../decide/plan-changes.ts";
import { successorsIn } from "../decide/successor.ts";
import { childrenOf } from "../flow/family.ts";
import { sortTasks } from "../plan/graph.ts";
import type { TaskSpec } from "../plan/plan.ts";
import type { Entry } from "../store/records.ts";
import { type BoardTask, isFanOut, nameOf, notesOn, type Payload, toNewTask, withDependents } from "../store/tasks.ts";
import type { Context } from "./context.ts";

/** Makes the board hold exactly the plan's tasks, and returns what the ledger should say of it. */
export function applyPlan(board: Board<Payload>, specs: readonly TaskSpec[]): Promise<Entry[]> {
  const order = sortTasks(specs);
  if ("cycle" in order) throw new Error("A plan with a cycle was not refused.");
  return board.batch((tx) => {
    const reasons = outdated(tx.list(), specs);
    const retired = tx.supersede([...withDependents(tx, reasons.keys())]);
    put(tx, order.sorted);
    carryNotes(tx, retired, specs);
    return explainStarted(retired, reasons);
  });
}

/** Makes the board hold exactly these items of a fan-out. Those that it has already keep their results. */
export function applyItems(board: Board<Payload>, fanOut: BoardTask, items: readonly TaskSpec[]): Promise<Entry[]> {
  return board.batch((tx) => {
    tx.setHold(fanOut.id, null);
    const reasons = outdated(childrenOf(tx, nameOf(fanOut)), items);
    const retired = tx.supersede([...reasons.keys()]);
    put(tx, items);
    carryNotes(tx, retired);
    return explainStarted(retired, reasons);
  });
}

/** A task that never started loses nothing, and goes unmentioned. */
const explainStarted = (retired: readonly BoardTask[], reasons: ReadonlyMap<string, string>) =>
  explain(retired, reasons).filter((_, index) => retired[index]?.attempt);

/** Creates the tasks that are missing, and updates the limits of the rest. `specs` has dependencies first. */
function put(tx: BoardTransaction<Payload>, specs: readonly TaskSpec[]): void {
  const byName = new Map(tx.list().map((task) => [nameOf(task), task]));
  for (const spec of specs) {
    const existing = byName.get(spec.name);
    const dependsOn = spec.dependsOn.flatMap((name) => byName.get(name)?.id ?? []);
    if (!existing) byName.set(spec.name, tx.create(toNewTask(spec, dependsOn)));
    else if (!isSame(existing.payload, spec)) tx.update(existing.id, { payload: spec });
  }
}

/** What people have said for an attempt that has yet to end. */
const awaitedNotes = (task: BoardTask) =>
  task.status === "verifying" || task.status === "completed" ? [] : notesOn(task);

/** Hands those notes on to the tasks that take over the names. An item of `specs` is made early, to hold its own. */
function carryNotes(tx: BoardTransaction<Payload>, retired: readonly BoardTask[], specs: readonly TaskSpec[] = []) {
  const noted = retired.filter((task) => awaitedNotes(task).length > 0);
  if (noted.length === 0) return;
  const successorOf = successorsIn(specs);
  put(
    tx,
    noted.flatMap((task) => successorOf(task) ?? []),
  );
  const byName = new Map(tx.list().map((task) => [nameOf(task), task.id]));
  for (const task of noted) {
    const id = byName.get(nameOf(task));
    if (id) for (const note of awaitedNotes(task)) tx.note(id, note);
  }
}

/**
 * Replaces a task and its dependents with copies that have not run, stopping any that are at work. `note` is for the
 * first one's copy. Their commits stay on the branch until a rebuild.
 */
export async function redo({ board, jobs, ledger }: Context, id: string, reason: string, note?: string): Promise<void> {
  const target = board.get(id);
  const ids = [id, ...(target && isFanOut(target) ? childrenOf(board, nameOf(target)).map((item) => item.id) : [])];
  const busy = () => [...withDependents(board, ids)].filter((other) => jobs.has(other));
  while (busy().length > 0) await Promise.all(busy().map((other) => jobs.stop(other, "interrupt")));

  const copies = new Map<string, BoardTask>();
  const retired = await board.batch((tx) => {
    const reached = [...withDependents(tx, ids)];
    for (const other of reached) {
      // A self-task that someone has claimed has no process to stop, and only a verifying task can be put back.
      if (tx.get(other)?.status === "running") tx.transition(other, "verifying", { actor: "root" });
    }
    const tasks = tx.supersede(reached);
    for (const task of tasks) {
      const copy = tx.create({ ...task, dependsOn: task.dependsOn.map((other) => copies.get(other)?.id ?? other) });
      copies.set(task.id, copy);
      for (const awaited of awaitedNotes(task)) tx.note(copy.id, awaited);
      if (note && ids.includes(task.id)) tx.note(copy.id, { by: "root", note });
    }
    return tasks;
  });
  const entries = explain(retired, new Map(ids.map((other) => [other, reason])), copies);
  await ledger.append(entries.filter(({ task, successor }, index) => retired[index]?.attempt || successor !== task));
}

function explain(retired: readonly BoardTask[], reasons: ReadonlyMap<string, string>, copies?: Map<string, BoardTask>) {
  const names = new Map(retired.map((task) => [task.id, nameOf(task)]));
  return retired.map((task) => {
    const cause = task.dependsOn.flatMap((id) => names.get(id) ?? [])[0];
    const reason =
      reasons.get(task.id) ?? (cause === undefined ? "one of its items is redone" : `it depends on ${cause}`);
    return { type: "superseded", task: nameOf(task), successor: nameOf(copies?.get(task.id) ?? task), reason } as const;
  });
}
