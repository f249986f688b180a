import { localRunner, runError, type SealedRun } from "@aw/runner";
import { together } from "@aw/worktree";
import { agentOf, type Config } from "../config/config.ts";
import { consequences } from "../decide/accounts.ts";
import { charge } from "../decide/budget.ts";
import { explainNoChanges } from "../decide/merged-work.ts";
import { reviewEntries } from "../flow/verdict.ts";
import { footholdOf } from "../stacks/join.ts";
import type { Progress } from "../store/progress.ts";
import { type Entry, type EntryOf, toFailure } from "../store/records.ts";
import { type BoardTask, nameOf, specOf } from "../store/tasks.ts";
import { flakyOf } from "../suites/inspect.ts";
import { surroundingsOf } from "../suites/surroundings.ts";
import { advance, landAtOnce, unlessOvertaken } from "./advance.ts";
import type { Context } from "./context.ts";
import type { JobKind } from "./jobs.ts";
import { type RunOrder, requestRun } from "./request-run.ts";

const STOPPED = runError("SUBAGENT_STOPPED", "A person stopped it.", { retryable: false });

/** Runs a pending task once, and takes it on from there. */
export async function attemptTask(context: Context, task: BoardTask, job: JobKind, signal: AbortSignal): Promise<void> {
  const { board, ledger } = context;
  const base = await footholdOf(context, task, signal);
  if (!base) return;
  if ("code" in base) return ledger.append({ type: "unjoined", task: nameOf(task), error: toFailure(base) });
  const spec = specOf(task);
  const teams = spec.team && (await import("../teams/delegate.ts"));
  const { request, dispatched } = await (teams?.requestTeam ?? requestRun)(
    context,
    { ...task, spec, base },
    job.grant ?? null,
  );
  const where = { surroundings: surroundingsOf(context, spec.env), ...(!teams && { fleet: context.runner.fleet }) };
  const order = { request, dispatched: { ...dispatched, ...where } };
  const { task: name, run } = order.dispatched;
  const [, isOurs] = await Promise.all([
    ledger.append(order.dispatched),
    unlessOvertaken(board, task, () => board.dispatch(task.id, run)),
  ]);
  if (!isOurs) return ledger.append({ type: "withdrawn", task: name, run });

  const ordered = teams ? await teams.delegate(context, spec, order, signal) : order;
  await carryOut(context, ordered, job, signal);
  await advance(context, task.id, signal);
}

/** Executes a run that is on record as dispatched, records how it ended, and gives up the job's grant. */
export async function carryOut(context: Context, { request, dispatched }: RunOrder, job: JobKind, signal: AbortSignal) {
  // A lead is served through this process, so it is never dispatched to a fleet.
  const runner = dispatched.fleet === context.runner.fleet ? context.runner : localRunner;
  const sealed = await runner.execute(request, context.host, signal);
  await recordEnding(context, dispatched, sealed, job, signal);
}

/** Tells the ledger of a sealed run, and with that of its landing if it can land at once. */
export async function recordEnding(
  context: Context,
  dispatched: EntryOf<"dispatched">,
  { outcome, receiptSha256 }: SealedRun,
  job: JobKind,
  signal: AbortSignal,
): Promise<void> {
  const { ledger, progress, config, jobs } = context;
  const wasStopped = outcome.verdict === "interrupted" && signal.reason === "stop-task";
  const sealed = { outcome: wasStopped ? { ...outcome, error: STOPPED } : outcome, receiptSha256 };
  const entries = sealedEntries(config, progress, dispatched, sealed);
  const recorded = ledger.append(entries).then(() => {
    job.grant = null;
    jobs.onRelease();
  });
  // A landing that is still under way then gives up.
  recorded.catch((error) => jobs.fail(error));
  await together([recorded, landAtOnce(context, entries[0], outcome, signal)]);
}

/** What the ledger keeps of a sealed run. */
export function sealedEntries(
  config: Config,
  progress: Progress,
  { task, run, agent, conversation, reserved, isCapped, reviews }: EntryOf<"dispatched">,
  { outcome, receiptSha256: receipt }: SealedRun,
): [EntryOf<"sealed">, ...Entry[]] {
  const { verdict, snapshot, work, checks } = outcome;
  const error = outcome.error && explainNoChanges(progress, task, toFailure(outcome.error));
  const subject = progress.attempts.get(reviews ?? "");
  const earlier = subject?.reviewRuns ?? progress.attemptsOf(task);
  const inConversation = earlier.filter((other) => other.conversation === conversation);
  const provider = agent !== null && Object.hasOwn(config.agents, agent) ? agentOf(config, agent).provider : undefined;
  const spend = agent === null ? null : charge(work, reserved, inConversation, provider);
  const { waived, pause } = consequences(config, { agent, error, spend, isCapped }, earlier);
  const sealed: EntryOf<"sealed"> = {
    type: "sealed",
    task,
    run,
    receipt,
    verdict,
    ended_at: verdict === "interrupted" ? outcome.ended_at : undefined,
    error,
    waived,
    spend,
    snapshot: snapshot && {
      commit: snapshot.commit,
      tree: snapshot.tree,
      files: snapshot.changed_files.length,
      discarded: snapshot.discarded,
    },
    work: work && { succeeded: work.succeeded, session: work.session_id },
    passed: checks.filter(({ passed }) => passed).map(({ command }) => command),
    flaky: flakyOf(checks),
  };
  return [sealed, ...pause, ...(subject ? reviewEntries(subject, outcome, waived) : [])];
}
