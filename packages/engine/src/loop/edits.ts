import { keepable, type OnEdit, type PaidWork, paidWorkAtStake } from "../decide/paid-work.ts";
import { listsTasks, type Plan } from "../plan/plan.ts";
import type { Progress } from "../store/progress.ts";
import { readTasks } from "../store/task-log.ts";
import type { Context } from "./context.ts";
import type { Seat } from "./engine.ts";
import { resultsOn } from "./results.ts";

/** An edit of the plan would have agents redo finished work, and nobody has said that it may. Nothing has changed. */
export class PaidWorkError extends Error {
  override readonly name = "PaidWorkError";
  readonly code = "WOULD_REDO";

  constructor(readonly work: PaidWork) {
    super(
      `The edits would redo the work of ${work.tasks.length} agent task(s). Allow that with --redo${work.can_keep ? ", or run with --keep-completed" : ""}.`,
    );
  }
}

/** Throws a {@link PaidWorkError} unless running the plan on the board `earlier` redoes no paid work unasked. */
export async function requireConsent(plan: Plan, seat: Seat, earlier: Progress | undefined, onEdit?: OnEdit) {
  if (!earlier || !listsTasks(plan.source) || earlier.plan?.digest === plan.digest || onEdit === "redo") return;
  const work = paidWorkAtStake(readTasks(seat.places, earlier), await resultsOn(seat, earlier), plan.tasks, onEdit);
  if (work) throw new PaidWorkError(work);
}

/** Gives finished tasks their new descriptions, so that the plan no longer outdates them. */
export async function keepCompleted(context: Context, plan: Plan): Promise<void> {
  const { board, ledger, progress } = context;
  const kept = keepable(board, await resultsOn(context, progress), plan.tasks);
  await ledger.append(kept.map(({ spec, reason }) => ({ type: "kept", task: spec.name, reason }) as const));
  await board.batch((tx) => {
    for (const { task, spec } of kept) tx.update(task.id, { payload: spec });
  });
}
