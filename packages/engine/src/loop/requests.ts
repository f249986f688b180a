import { currentAttempt, nextStep } from "../decide/next-step.ts";
import { InputError } from "../input/error.ts";
import { rebuild } from "../landing/rebuild.ts";
import { describePhase, phaseOf } from "../status/phase.ts";
import type { RecordOf, Request } from "../store/records.ts";
import { type BoardTask, nameOf, specOf } from "../store/tasks.ts";
import { advance, announceGates, requeue } from "./advance.ts";
import type { Context } from "./context.ts";
import { redo } from "./supersede.ts";

type Verdict = Extract<Request, { run: unknown }>;

/** Takes up each request that has no reply yet. */
export function serveRequests(context: Context): void {
  const { ledger, jobs } = context;
  if (jobs.isStopping) return;
  for (const record of ledger.history.requests.values()) {
    const key = `request:${record.request}`;
    if (jobs.has(key)) continue;
    void jobs.start(key, { holdsDispatch: record.asks.action === "retry" }, async (signal) => {
      const refusal = await serve(context, record, signal).then(
        () => null,
        (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
      );
      await ledger.append({ type: "reply", request: record.request, refusal });
    });
  }
}

async function serve(context: Context, { asks, by }: RecordOf<"request">, signal: AbortSignal): Promise<void> {
  if (asks.task === undefined) return context.jobs.stopAll();
  const task = context.board.list().find((task) => nameOf(task) === asks.task);
  if (!task) throw new InputError("NOT_FOUND", `There is no task "${asks.task}" on this board any more.`);
  switch (asks.action) {
    case "approve":
      return decide(context, task, asks, (signal) => approve(context, task, asks, by, signal));
    case "reject":
      return decide(context, task, asks, () => reject(context, task, asks, by));
    case "retry":
      return retry(context, task, asks.note, signal);
    case "stop":
      if (task.status !== "running") throw refusal(context, task, "stopped");
      return context.jobs.stop(task.id, "stop-task");
  }
}

function refusal({ progress, ledger }: Context, task: BoardTask, participle: string): InputError {
  const phase = phaseOf(task, progress, ledger.history, true);
  return new InputError("REFUSED", `"${nameOf(task)}" cannot be ${participle}: ${describePhase(phase, nameOf(task))}`);
}

/** A verdict is the task's own job, so that two verdicts, or a verdict and a redo, cannot cross. */
async function decide(context: Context, seen: BoardTask, asks: Verdict, act: (signal: AbortSignal) => Promise<void>) {
  const { jobs, progress, ledger, board } = context;
  const isWaiting = (task: BoardTask) =>
    ["gate", "needs_review"].includes(phaseOf(task, progress, ledger.history, true));
  // The job that brought it here may still be saying so.
  while (jobs.has(seen.id) && isWaiting(board.get(seen.id) ?? seen)) await jobs.ended(seen.id);
  const task = board.get(seen.id);
  if (!task || !isWaiting(task))
    throw refusal(context, task ?? seen, asks.action === "approve" ? "approved" : "rejected");
  if (task.worker && asks.run !== currentAttempt(task, progress)?.run) {
    throw new InputError("REFUSED", `"${asks.task}" has a newer attempt. Read it with "aw diff ${asks.task}" first.`);
  }
  await jobs.start(task.id, {}, act);
}

async function approve(context: Context, task: BoardTask, { note, run }: Verdict, by: string, signal: AbortSignal) {
  const { board, ledger } = context;
  await ledger.append({ type: "approved", task: nameOf(task), by, run: task.worker ? run : null });
  if (task.worker) {
    await board.transition(task.id, "completed", { actor: "root", note });
    return advance(context, task.id, signal);
  }
  await board.batch((tx) => {
    tx.claim(task.id, by);
    tx.transition(task.id, "completed", { actor: "root", note });
  });
  await announceGates(context, board.dependents(task.id));
}

async function reject(context: Context, task: BoardTask, { note }: Verdict, by: string): Promise<void> {
  if (task.worker) return requeue(context, task, "rejection", note);
  await context.board.setHold(task.id, { by, reason: note ?? "" });
}

async function retry(context: Context, task: BoardTask, note: string | undefined, signal: AbortSignal): Promise<void> {
  const { board, ledger, progress, jobs, queue } = context;
  const requeued = { type: "requeued", task: nameOf(task), cause: "retry", note } as const;
  if (task.status === "completed") {
    return queue.run(signal, async () => {
      // Another retry ahead in the queue may have covered it.
      if (board.get(task.id)) await redo(context, task.id, "a person asked for it again");
      if (task.worker) await ledger.append(requeued);
      await rebuild(context, signal);
      await announceGates(
        context,
        board.list({ status: "pending" }).map(({ id }) => id),
      );
    });
  }
  if (specOf(task).work.kind === "gate" && task.hold) {
    await board.setHold(task.id, null);
    return announceGates(context, [task.id]);
  }
  if (task.status === "pending" && task.worker) return ledger.append(requeued);
  const isAtRest = (now = board.get(task.id)) =>
    now?.status === "verifying" && nextStep(now, progress).do === "nothing";
  while (jobs.has(task.id) && isAtRest()) await jobs.ended(task.id);
  if (!isAtRest()) throw refusal(context, board.get(task.id) ?? task, "retried");
  await jobs.start(task.id, {}, () => requeue(context, task, "retry", note));
}
