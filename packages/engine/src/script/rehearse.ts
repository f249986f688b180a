import type { Reading } from "../status/read.ts";
import { runsDirOf } from "../store/places.ts";
import { type BoardTask, specOf } from "../store/tasks.ts";
import { Api, type Workflow } from "./api.ts";
import { Keys } from "./keys.ts";
import type { Call } from "./leaves.ts";
import { outcomeOf } from "./outcome.ts";
import type { Request } from "./request.ts";
import { Turns } from "./turns.ts";

/** How far a script gets on the answers that its board has. */
export interface Rehearsal {
  /** Those that no leaf stands for. */
  readonly newCalls: readonly Call[];
  /** It has made a call that the board cannot answer: a new one, or that of a leaf which has not completed. */
  readonly needsAnswer: boolean;
  /** The leaves that it has not asked for by then. It may yet, once those calls are answered. */
  readonly unasked: readonly BoardTask[];
}

/** Replays a script against its board. Nothing is run or written. */
export async function rehearse(workflow: Workflow, { project, progress, tasks }: Reading): Promise<Rehearsal> {
  const unasked = new Map(tasks.list().map((task) => [specOf(task).leaf?.key, task]));
  const spentAt = new Map(progress.script.order.map(({ key, spent }) => [key, spent]));
  const keys = new Keys(progress.opened.base);
  const turns = new Turns<Call & { task: BoardTask }>(progress.script.order, ({ task }) => task.status === "completed");
  const newCalls: Call[] = [];
  let made = 0;
  let answerable = 0;

  function call(request: Request): number {
    const call = { ...request, key: keys.next(request.spec), call: made++ };
    const task = unasked.get(call.key);
    unasked.delete(call.key);
    if (!task) newCalls.push(call);
    // A failure that the script got past fails here too, so that it leads to the same calls.
    else if (task.status === "completed" || spentAt.has(call.key)) {
      turns.add({ ...call, task }, true);
      answerable++;
    }
    return call.call;
  }

  const api = new Api(workflow, { call, note: () => undefined });
  const sandbox = await api.start();
  function* outcomes() {
    for (let next = turns.next(); next && !sandbox.breach && !api.fault; next = turns.next()) {
      const { changedBy, ...outcome } = outcomeOf(next.task, progress, runsDirOf(project));
      turns.resolve(next);
      if (changedBy) keys.sawChange(next.key, changedBy);
      api.spend(spentAt.get(next.key) ?? progress.spent);
      yield { call: next.call, ...outcome };
    }
  }
  sandbox.settle(outcomes());
  // A script that fails before it waits starts nothing.
  const needsAnswer = made > answerable && !(sandbox.breach ?? api.fault);
  return { newCalls, needsAnswer, unasked: [...unasked.values()] };
}
