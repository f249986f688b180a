import { executeRun, newId, runError, type SealedRun } from "@aw/runner";
import { agentsSharingAccount, type Config } from "../config/config.ts";
import { charge, UNLIMITED } from "../decide/budget.ts";
import type { Budget } from "../plan/plan.ts";
import type { Attempt, Progress } from "../store/progress.ts";
import { type Entry, type Failure, toFailure } from "../store/records.ts";
import type { BoardTask } from "../store/tasks.ts";
import { advance } from "./advance.ts";
import type { Context } from "./context.ts";
import type { JobKind } from "./jobs.ts";
import { requestRun } from "./request-run.ts";

/** No other task of the same account would fare better. */
const ACCOUNT_FAULTS = ["KEY_INVALID", "INSUFFICIENT_BALANCE", "MODEL_NOT_FOUND", "CODEX_CLOUDFLARE_BLOCKED"];

const STOPPED = toFailure(runError("SUBAGENT_STOPPED", "A person stopped it.", { retryable: false }));

/** Runs a pending task once, and takes it on from there. */
export async function attemptTask(
  context: Context,
  task: BoardTask,
  slot: NonNullable<JobKind["slot"]>,
  signal: AbortSignal,
): Promise<void> {
  const { board, ledger, progress, host, config, jobs } = context;
  const run = newId();
  const reserved: Budget = slot.reserved ?? UNLIMITED;
  const { request, conversation } = await requestRun(context, task, run, reserved);
  const agent = request.work.kind === "agent" ? request.work.name : null;
  const dispatched = {
    task: request.task,
    id: task.id,
    run,
    number: request.attempt,
    base: request.base.id,
    agent,
    conversation,
    reserved,
  };
  await Promise.all([ledger.append({ type: "dispatched", ...dispatched }), board.dispatch(task.id, run)]);

  const sealed = await executeRun(request, host, signal);
  const wasStopped = sealed.outcome.verdict === "interrupted" && signal.reason === "stop-task";
  const error = wasStopped ? STOPPED : sealed.outcome.error && toFailure(sealed.outcome.error);
  await ledger.append([sealedEntry(progress, dispatched, sealed, error), ...pauseFor(config, agent, error)]);
  slot.reserved = null;
  jobs.wake();
  await advance(context, task.id, signal);
}

/** What the ledger keeps of a sealed run. */
export function sealedEntry(
  progress: Progress,
  { task, run, agent, conversation, reserved }: Pick<Attempt, "task" | "run" | "agent" | "conversation" | "reserved">,
  { outcome: { verdict, snapshot, work, checks }, receiptSha256 }: SealedRun,
  error: Failure | null,
): Entry {
  const earlier = progress.attemptsOf(task).filter((other) => other.conversation === conversation);
  return {
    type: "sealed",
    task,
    run,
    receipt: receiptSha256,
    verdict,
    error,
    snapshot: snapshot && { commit: snapshot.commit, tree: snapshot.tree, files: snapshot.changed_files.length },
    work: work && { succeeded: work.succeeded, session: work.session_id },
    passed: checks.filter(({ passed }) => passed).map(({ command }) => command),
    spend: agent === null ? null : charge(work, reserved, earlier),
  };
}

function pauseFor(config: Config, agent: string | null, error: Failure | null): Entry[] {
  if (!agent || !error || !ACCOUNT_FAULTS.includes(error.code)) return [];
  return [{ type: "paused", agents: agentsSharingAccount(config, agent), error }];
}
