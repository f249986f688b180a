import { currentAttempt, isLandingUnreported } from "../decide/next-step.ts";
import { hasPassed, pickEntry, recordPick } from "../flow/contest.ts";
import { childrenOf } from "../flow/family.ts";
import { InputError } from "../input/error.ts";
import { rebuild } from "../landing/rebuild.ts";
import { describePhase, type Phase, phaseOf } from "../status/phase.ts";
import type { RecordOf, Request } from "../store/records.ts";
import { type BoardTask, gatesFor, isFanOut, LEAD, nameOf, parentOf, specOf, subjectOf } from "../store/tasks.ts";
import { failedChecksOf, nothingToCheck } from "../suites/checks-only.ts";
import { advance, requeue } from "./advance.ts";
import type { Context } from "./context.ts";
import { announceGates, holdGate, passGate } from "./gates.ts";
import { servePhase } from "./phases.ts";
import { redo } from "./supersede.ts";

const ASKED_AGAIN = "a person asked for it again";

type Retry = Extract<Request, { action: "retry" }>;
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
        (error) => (["InputError", "BoardError"].includes(error.name) ? error.message : Promise.reject(error)),
      );
      await ledger.append({ type: "reply", request: record.request, refusal });
    });
  }
}

async function serve(context: Context, { asks, by }: RecordOf<"request">, signal: AbortSignal): Promise<void> {
  if (asks.task === undefined) return context.jobs.stopAll();
  await context.board.refresh();
  if ("isPhase" in asks && asks.isPhase) {
    const why = { reason: ASKED_AGAIN, note: "note" in asks ? asks.note : undefined };
    const redoAll = (tasks: readonly BoardTask[]) => redoCompleted(context, tasks, why, signal);
    return servePhase(context, asks, by, (task) => serveTask(context, task, asks, by, signal), redoAll);
  }
  const task = context.board.list().find((task) => nameOf(task) === asks.task);
  if (!task && asks.task === LEAD) {
    throw new InputError(
      "REFUSED",
      'The lead is not a task. "aw stop" stops its board, and its "aw lead" command continues it.',
    );
  }
  if (!task) throw new InputError("NOT_FOUND", `There is no task "${asks.task}" on this board any more.`);
  if (task.status !== "completed" && asks.action !== "stop") requireOwnVerdict(task);
  return serveTask(context, task, asks, by, signal);
}

async function serveTask(
  context: Context,
  task: BoardTask,
  asks: Request,
  by: string,
  signal: AbortSignal,
): Promise<void> {
  switch (asks.action) {
    case "reviewed":
      return announceGates(context, gatesFor(context.board, task));
    case "approve":
      await pickByHand(context, task, asks, by);
      return atRest(context, winnerFor(context, task), WAITING, "approved", (task, signal) =>
        approve(context, task, asks, by, signal),
      );
    case "reject":
      return atRest(context, winnerFor(context, task), WAITING, "rejected", (task) => reject(context, task, asks, by));
    case "retry":
      if (task.status === "completed" && !asks.checksOnly)
        return redoCompleted(context, task, { reason: ASKED_AGAIN, note: asks.note }, signal);
      if (isFanOut(task)) return retryItems(context, task, asks);
      return atRest(context, task, RETRIABLE, "retried", (task) => retry(context, task, asks));
    case "stop":
      if (isFanOut(task)) return stopItems(context, task, asks.hold ? by : null);
      return asks.hold ? hold(context, task, by) : stop(context, task);
  }
}

const WAITING: Phase[] = ["gate", "needs_review"];
const STUCK: Phase[] = ["failed", "held", "paused"];
const RETRIABLE: Phase[] = ["failed", "needs_review", "rejected", "held", "paused", "queued"];

const phaseNow = ({ progress, ledger }: Context, task: BoardTask) => phaseOf(task, progress, ledger.history, true);

function refusal(context: Context, task: BoardTask, participle: string): InputError {
  const cause = describePhase(phaseNow(context, task), nameOf(task));
  return new InputError("REFUSED", `"${nameOf(task)}" cannot be ${participle}: ${cause}`);
}

/** Acts on a task that is in one of `phases`, as that task's own job, so that no other act can cross this one. */
async function atRest(
  context: Context,
  seen: BoardTask,
  phases: readonly Phase[],
  participle: string,
  act: (task: BoardTask, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const { jobs, board } = context;
  for (;;) {
    const task = board.get(seen.id);
    const phase = task && phaseNow(context, task);
    // A queued task with a job is being started. In any other of these phases, its job is just ending.
    if (!task || !phase || !phases.includes(phase) || (phase === "queued" && jobs.has(task.id))) {
      throw refusal(context, task ?? seen, participle);
    }
    if (!jobs.has(task.id)) return jobs.perform(task.id, (signal) => act(task, signal));
    await jobs.ended(task.id);
  }
}

/** A verdict on a task with candidates is one on the candidate that was picked. */
const winnerFor = ({ board, progress }: Context, task: BoardTask) =>
  (isFanOut(task) && board.get(progress.picks.of(nameOf(task))?.winner?.id ?? "")) || task;

/** While the pick waits for a person, they may approve another candidate that passed. */
async function pickByHand(context: Context, seen: BoardTask, asks: Verdict, by: string): Promise<void> {
  const { board, progress } = context;
  const task = progress.picks.isPassedOver(seen.id) && board.list().find((one) => nameOf(one) === parentOf(seen));
  if (!task || !hasPassed(seen) || phaseNow(context, winnerFor(context, task)) !== "needs_review") return;
  requireSeen(context, seen, asks);
  if (specOf(seen).review)
    throw new InputError("REFUSED", `"${nameOf(seen)}" was passed over before its reviewer read it.`);
  const contest = { task, candidates: childrenOf(board, nameOf(task)) };
  await recordPick(context, pickEntry(contest, seen, `the choice of ${by}`));
}

function requireOwnVerdict(gate: BoardTask): void {
  const subject = subjectOf(gate);
  if (subject === undefined) return;
  const cure = `Use "aw review accept ${subject}" or "aw review decline ${subject}"; "aw retry ${subject}" has it redone.`;
  throw new InputError("REFUSED", `The gate "${nameOf(gate)}" is decided by the review of "${subject}". ${cure}`);
}

function requireSeen({ progress }: Context, task: BoardTask, { run }: Verdict): void {
  if (!task.worker || run === currentAttempt(task, progress)?.run) return;
  throw new InputError(
    "REFUSED",
    `"${nameOf(task)}" has a newer attempt. Read it with "aw diff ${nameOf(task)}" first.`,
  );
}

async function approve(context: Context, task: BoardTask, asks: Verdict, by: string, signal: AbortSignal) {
  const { board, ledger } = context;
  const { note } = asks;
  requireSeen(context, task, asks);
  if (!task.worker) {
    await passGate(context, task, by, note);
    return announceGates(context, board.dependents(task.id));
  }
  await ledger.append({ type: "approved", task: nameOf(task), by, run: asks.run });
  await board.transition(task.id, "completed", { actor: "root", note, attempt: task.attempt });
  return advance(context, task.id, signal);
}

async function reject(context: Context, task: BoardTask, asks: Verdict, by: string): Promise<void> {
  requireSeen(context, task, asks);
  if (task.worker) return requeue(context, task, "rejection", asks.note);
  await holdGate(context, task, by, asks.note);
}

async function retry(context: Context, task: BoardTask, { note, checksOnly }: Retry) {
  const run = checksOnly ? failedChecksOf(task, context.progress) : undefined;
  if (checksOnly && !run) throw nothingToCheck(task);
  await context.board.setHold(task.id, null);
  if (task.worker) await requeue(context, task, "retry", note, run);
  else await announceGates(context, [task.id]);
}

/** Retries the items that failed or are held. One that could not get its items tries for them again. */
async function retryItems(context: Context, fanOut: BoardTask, asks: Retry): Promise<void> {
  const stuck = childrenOf(context.board, nameOf(fanOut)).filter(
    (item) => STUCK.includes(phaseNow(context, item)) && (!asks.checksOnly || failedChecksOf(item, context.progress)),
  );
  if (asks.checksOnly && stuck.length === 0) throw nothingToCheck(fanOut);
  if (fanOut.status === "blocked") throw refusal(context, fanOut, "retried");
  await context.board.setHold(fanOut.id, null);
  await Promise.all(stuck.map((item) => atRest(context, item, STUCK, "retried", (item) => retry(context, item, asks))));
}

/** Has completed tasks done again, with their dependents, and takes their commits off the branch. */
export function redoCompleted(
  context: Context,
  done: BoardTask | readonly BoardTask[],
  { reason, note }: { reason: string; note?: string },
  signal: AbortSignal,
) {
  const { board, train } = context;
  return train.alone(signal, async (train) => {
    // Another retry ahead of this one may have covered it.
    for (const { id } of [done].flat()) if (board.get(id)) await redo(context, id, reason, note);
    await rebuild(context, train, signal);
    await announceGates(context);
  });
}

async function stop(context: Context, task: BoardTask): Promise<void> {
  if (phaseNow(context, task) !== "running") throw refusal(context, task, "stopped");
  await context.jobs.stop(task.id, "stop-task");
}

const isPastWork = ({ progress }: Context, task: BoardTask) =>
  task.status === "completed" || task.status === "verifying" || isLandingUnreported(task, progress);

/** Stops the items that are running. With a `holder`, none of the others starts either. */
async function stopItems(context: Context, fanOut: BoardTask, holder: string | null): Promise<void> {
  const statuses = holder ? ["pending", "running"] : ["running"];
  const items = childrenOf(context.board, nameOf(fanOut)).filter(
    (item) => statuses.includes(item.status) && !isPastWork(context, item),
  );
  if (items.length === 0) throw new InputError("REFUSED", `"${nameOf(fanOut)}" has no item at work.`);
  await Promise.all(items.map((item) => (holder ? hold(context, item, holder) : stop(context, item))));
}

/** The hold comes first, so that the interrupted task cannot start again. An attempt that passed first still lands. */
async function hold(context: Context, task: BoardTask, by: string): Promise<void> {
  const { board, ledger, jobs } = context;
  if (!task.worker || isPastWork(context, task)) throw refusal(context, task, "held");
  await board.setHold(task.id, { by, reason: "stopped" });
  await jobs.stop(task.id, "interrupt");
  if (board.get(task.id)?.hold && board.get(task.id)?.status !== "verifying")
    await ledger.append({ type: "held", task: nameOf(task), by });
}
