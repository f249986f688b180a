import { BoardError, type Report } from "@aw/board";
import type { Outcome } from "@aw/evidence";
import { RunFolder } from "@aw/runner";
import { ANSWER_CAP, capped } from "../decide/brief.ts";
import { currentAttempt, isLandingUnreported, nextStep, type Step } from "../decide/next-step.ts";
import { asText } from "../flow/placeholders.ts";
import { passengerOf, type Verdict } from "../landing/land.ts";
import type { Attempt } from "../store/attempt.ts";
import { type EntryOf, type RequeueCause, recordOf } from "../store/records.ts";
import { type BoardTask, nameOf, specOf, type Tasks } from "../store/tasks.ts";
import type { Context } from "./context.ts";
import { announceGates } from "./gates.ts";

/** Takes a task that has no process running as far as it can go. Once `signal` has aborted, nothing more lands. */
export async function advance(context: Context, id: string, signal: AbortSignal): Promise<void> {
  for (let task = context.board.get(id); task; task = context.board.get(id)) {
    const step = nextStep(task, context.progress);
    // A review takes a slot and a share of the budget, so the dispatcher starts it.
    if (step.do === "nothing" || step.do === "review" || (step.do === "land" && signal.aborted)) return;
    const seen = task;
    await unlessOvertaken(context.board, seen, () => perform(context, seen, step, signal));
  }
}

/**
 * Lands an attempt that has just been sealed, if it passed on what is still the tip and waits for nothing. The ledger
 * can then take its seal and its landing in one write, and the board its report and its completion in another.
 */
export async function landAtOnce(context: Context, seal: EntryOf<"sealed">, outcome: Outcome, signal: AbortSignal) {
  const { board, progress, train } = context;
  const open = progress.attempts.get(seal.run);
  const task = open && board.get(open.id);
  if (!task || !train.isEmpty || open.base !== train.tip.commit.id) return;
  const attempt = { ...open, sealed: recordOf(seal) };
  if (!isLandingUnreported(task, progress, attempt)) return;
  await unlessOvertaken(board, task, () => land(context, task, attempt, signal, reportOf(task, outcome)));
}

/** On an open board another process may hold, move or delete a task under us. Then the act is void, and this is false. */
export async function unlessOvertaken(tasks: Tasks, task: BoardTask, act: () => Promise<unknown>): Promise<boolean> {
  try {
    await act();
    return true;
  } catch (error) {
    if (error instanceof BoardError && tasks.get(task.id) !== task) return false;
    throw error;
  }
}

async function perform(context: Context, task: BoardTask, step: Step, signal: AbortSignal) {
  const { board, host } = context;
  switch (step.do) {
    case "requeue":
      return requeue(context, task, step.cause);
    case "report":
      await board.completeWork(task.id, reportOf(task, new RunFolder(host.runsDir, step.attempt.run).readOutcome()));
      return announceReview(context, task);
    case "land":
      if (task.approvedAttempt !== null && !step.attempt.approvedBy) {
        await context.ledger.append({ type: "approved", task: nameOf(task), by: "the lead", run: step.attempt.run });
      }
      return land(context, task, step.attempt, signal);
    case "mark-failed":
      return void (await board.markFailed(task.id, {
        attempt: task.attempt,
        note: step.attempt.refused?.error.message,
      }));
    case "complete":
      return complete(context, task);
  }
}

function land(context: Context, task: BoardTask, attempt: Attempt, signal: AbortSignal, report?: Report) {
  const { train } = context;
  const passenger = passengerOf(context, train, task, attempt);
  const settle = async (verdict: Verdict) => {
    await passenger.settle(verdict);
    // Still on the train, so that no rewind comes between the landing and the completion.
    if (verdict.lands) await complete(context, task, report);
  };
  return train.ride({ ...passenger, settle }, signal);
}

export async function requeue(
  { board, ledger, progress }: Context,
  task: BoardTask,
  cause: RequeueCause,
  note?: string,
  run?: string,
) {
  const actor = cause === "retry" || cause === "rejection" ? "root" : "system";
  // A note is for the author, who must then run again.
  const isUnread =
    currentAttempt(task, progress)?.refused?.error.code === "REVIEW_FAILED" ||
    (cause === "retry" && nextStep(task, progress).do === "review");
  const keepsWork = (!note && isUnread) || undefined;
  await ledger.append({ type: "requeued", task: nameOf(task), cause, run, keepsWork });
  if (task.status === "running" || task.status === "verifying")
    await board.transition(task.id, "pending", { actor, note });
  else if (note) await board.note(task.id, { by: actor, note });
}

function reportOf(task: BoardTask, { error, verdict, work, checks }: Outcome): Report {
  const answer = work?.result === undefined ? (work?.answer ?? "") : asText(work.result);
  // An agent leads with its conclusion, and a command ends with it.
  const result =
    error?.message ?? (specOf(task).work.kind === "agent" ? capped(answer, ANSWER_CAP) : answer.slice(-ANSWER_CAP));
  const failed = verdict !== "passed";
  const checked = checks.length === 0 ? undefined : failed ? "failed" : "passed";
  return { attempt: task.attempt, result, failed, checks: checked };
}

/** Says so if the task now waits for a person to review its result. */
export async function announceReview({ board, ledger, progress }: Context, { id }: BoardTask): Promise<void> {
  const task = board.get(id);
  const step = task && nextStep(task, progress);
  if (!task || step?.do !== "nothing" || step.because !== "needs-review") return;
  await ledger.append({ type: "waiting", task: nameOf(task), question: null });
}

/** `report` is one that the board has yet to be given. */
async function complete(context: Context, { id }: BoardTask, report?: Report): Promise<void> {
  await context.board.batch((tx) => {
    if (report) tx.completeWork(id, report);
    tx.transition(id, "completed", { actor: "system" });
  });
  await announceGates(context, context.board.dependents(id));
}
