import { writeFileSync } from "node:fs";
import type { PublicKey, SigningKey } from "@aw/evidence";
import { RunFolder, type SealedRun } from "@aw/runner";
import { fromPortable, type Machine } from "@aw/runner/remote";
import { type Depot, together } from "@aw/worktree";
import { ApplicationFailure, Context } from "@temporalio/activity";
import { ActivityCancelledError, ActivityNotFoundError, type Client } from "@temporalio/client";
import { FAILED, type Order, REFUSED, readLetter, runRefOf, type Ticket, workflowIdOf } from "../protocol.ts";
import { messageOf, persist } from "../trouble.ts";
import { collectMail } from "./postbox.ts";
import type { WorkerEvent } from "./serve.ts";
import { Uplink } from "./uplink.ts";
import type { Yard } from "./yard.ts";

const FETCH_PATIENCE_MS = 60_000;
/** Heartbeats in the time after which a worker counts as lost. Each is a write to Temporal's database. */
const BEATS = 6;

/** What a worker carries runs out with. */
export interface Bench {
  readonly name: string;
  readonly queue: string;
  readonly key: SigningKey;
  readonly trusted: readonly PublicKey[];
  readonly machine: Machine;
  readonly yard: Yard;
  readonly client: Client;
  readonly syncMs: number;
  /** Aborts when the worker is to shut down. */
  readonly signal: AbortSignal;
  tell(event: WorkerEvent): void;
}

/** Its message goes into Temporal's history, so it holds names and nothing of the task. */
const refusal = ({ name }: Bench, why: string) =>
  ApplicationFailure.nonRetryable(`The worker ${name} refused it. ${why}`, REFUSED);

/** The activity: one run, from its order on the remote to its result there. */
export async function carryOut(bench: Bench, ticket: Ticket): Promise<void> {
  const activity = Context.current();
  const pulse = setInterval(() => activity.heartbeat(bench.name), ticket.lostAfterMs / BEATS);
  try {
    requireWellFormed(bench, ticket, activity.info.workflowExecution?.workflowId);
    const depot = await bench.yard.depot(ticket.order);
    const [order, isOurs] = await together([
      fetchOrder(bench, ticket, depot, activity.cancellationSignal),
      persist(() => claim(bench, activity.info.taskToken), activity.cancellationSignal),
    ]);
    if (!isOurs) throw refusal(bench, "Temporal had given up on it before it arrived.");
    try {
      await work(bench, ticket, order, depot, AbortSignal.any([stopOf(activity.cancellationSignal), bench.signal]));
    } finally {
      const discarded = bench.yard.discard(ticket, depot, order.request.base.id);
      discarded.catch((error) => bench.tell({ type: "trouble", message: messageOf(error) }));
    }
  } catch (error) {
    bench.tell({ type: "trouble", run: String(ticket.run), message: messageOf(error) });
    if (error instanceof ApplicationFailure) throw error;
    // Nothing says what an unforeseen error quotes.
    throw ApplicationFailure.nonRetryable(`The worker ${bench.name} could not run it. Its output says why.`, FAILED);
  } finally {
    clearInterval(pulse);
  }
}

/**
 * Temporal also cancels an activity whose heartbeats it has missed, as after an outage of its own. That is no reason to
 * throw the work away: the coordinator takes the run's ref when it no longer wants it.
 */
function stopOf(cancelled: AbortSignal): AbortSignal {
  const stop = new AbortController();
  const pass = () => ["NOT_FOUND", "TIMED_OUT"].includes(messageOf(cancelled.reason)) || stop.abort(cancelled.reason);
  if (cancelled.aborted) pass();
  cancelled.addEventListener("abort", pass);
  return stop.signal;
}

/** Has Temporal record that this worker is about to begin. An activity's own heartbeat is sent with no word of its fate. */
async function claim({ client, name }: Bench, taskToken: Uint8Array): Promise<boolean> {
  try {
    await client.activity.heartbeat(taskToken, name);
  } catch (error) {
    if (error instanceof ActivityNotFoundError) return false;
    // That is the answer to a heartbeat that was recorded, and the run will hear of the stop.
    if (!(error instanceof ActivityCancelledError)) throw error;
  }
  return true;
}

/** Anyone who can reach Temporal can write a ticket, and its parts become paths and refs. */
function requireWellFormed(bench: Bench, { schema, board, run, order }: Ticket, workflowId?: string): void {
  if (schema !== "aw/ticket/v1") throw refusal(bench, "It runs another version of aw.");
  const isPlain = [board, run, order].every((part) => typeof part === "string" && /^\w[\w-]{0,99}$/.test(part));
  if (!isPlain || workflowId !== workflowIdOf(run)) throw refusal(bench, "No coordinator wrote its ticket.");
}

async function fetchOrder(bench: Bench, ticket: Ticket, depot: Depot, signal: AbortSignal): Promise<Order> {
  const ref = runRefOf(ticket);
  await persist(() => depot.fetch(ref), AbortSignal.any([signal, AbortSignal.timeout(FETCH_PATIENCE_MS)]));
  // The ref moves on or goes once the run has begun or ended, so a workflow that is started again finds no order.
  if ((await depot.repository.objects.readCommit(ref))?.id !== ticket.order) {
    throw refusal(bench, "Its git remote does not hold the order. Give both sides the same --remote.");
  }
  const order = await readLetter({ ...bench, depot }, { kind: "order", run: ticket.run, commit: ticket.order });
  if (!order)
    throw refusal(bench, 'It does not trust this coordinator. Pass it what "aw key" prints here, as --trust.');
  if (order.board !== ticket.board || order.queue !== bench.queue)
    throw refusal(bench, "The order is for another queue.");
  return order;
}

async function work(bench: Bench, ticket: Ticket, order: Order, depot: Depot, cancelled: AbortSignal): Promise<void> {
  const { name, queue, key, machine, yard, syncMs, tell } = bench;
  using berth = await yard.berth(order, depot);
  const request = await fromPortable(order, machine, berth.dir).catch((error) => {
    throw refusal(bench, messageOf(error));
  });
  const whose = { run: ticket.run, board: request.board, task: request.task };
  const folder = new RunFolder(yard.runsDir, ticket.run).create();
  const record = { schema: "aw/worker/v1", name, queue, key: key.id, order: ticket.order };
  writeFileSync(folder.file("worker.json"), `${JSON.stringify(record, null, 2)}\n`);
  tell({ type: "started", ...whose });

  const uplink = new Uplink({ depot, key }, ticket, folder);
  const over = new AbortController();
  const report = (error: unknown) =>
    over.signal.aborted || tell({ type: "trouble", ...whose, message: messageOf(error) });
  const relaying = uplink.relay(syncMs, over.signal).catch(report);
  const stopped = new AbortController();
  const box = { ...bench, depot, ticket, dir: folder.dir, onStop: () => stopped.abort() };
  // Not waited for: its poll of Temporal cannot be called off, and lasts twenty seconds.
  collectMail(box, order.owed, over.signal).catch(report);
  let sealed: SealedRun;
  try {
    sealed = await machine.execute(request, berth.host, AbortSignal.any([cancelled, stopped.signal, uplink.givenUp]));
  } finally {
    over.abort();
    await relaying;
  }

  const shipped = await uplink.deliver(sealed);
  if (typeof shipped === "object") {
    throw ApplicationFailure.nonRetryable(`The git remote refused the result of ${name}: ${shipped.refused}`, FAILED);
  }
  tell({ type: "ended", ...whose, verdict: shipped === "stale" ? "too-late" : sealed.outcome.verdict });
}
