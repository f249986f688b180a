import { setMaxListeners } from "node:events";
import { InputError } from "../input/error.ts";
import type { Context } from "../loop/context.ts";
import { redo } from "../loop/supersede.ts";
import { isSeparate } from "../stacks/branches.ts";
import { fallenLandings, supportsOf } from "../stacks/heads.ts";
import type { Attempt } from "../store/attempt.ts";
import { type BoardTask, passedChecksOf } from "../store/tasks.ts";
import { brokenFooting } from "../suites/guard.ts";
import { passengerOf, type Verdict } from "./land.ts";
import type { Tip } from "./tip.ts";
import type { Passenger, Train } from "./train.ts";

/**
 * Makes the branch agree with the board. It is wound back past the first landing that no longer stands, and the
 * completed tasks that came after that land again without their agents. `train` is one that `Train.alone` gave.
 */
export async function rebuild(context: Context, train: Train<Tip>, signal: AbortSignal): Promise<void> {
  const { board, progress } = context;
  await rewind(context);
  const fault = new AbortController();
  const either = AbortSignal.any([signal, fault.signal]);
  setMaxListeners(0, either);
  const rides = new Map<string, Promise<void>>();
  for (const { id, landing } of [...progress.displaced.values()]) {
    const [task, attempt] = [board.get(id), progress.attempts.get(landing.run)];
    if (task?.status !== "completed" || !attempt || progress.script.shelved.has(id)) continue;
    const ride = () =>
      attempt.refused
        ? train.alone(either, () => redoIfRefused(context, task, attempt))
        : train.ride(replayOf(context, train, task, attempt, fault, either), either);
    // On a branch of its own, it cannot be tried until those that it is stacked on are back.
    const supports = isSeparate(progress) && Promise.all(supportsOf(board, task).map(({ id }) => rides.get(id)));
    const ridden = supports ? supports.then(() => board.get(id) && ride()) : ride();
    rides.set(
      id,
      ridden.catch((error) => fault.abort(error)),
    );
  }
  await Promise.all(rides.values());
  fault.signal.throwIfAborted();
}

function replayOf(
  context: Context,
  train: Train<Tip>,
  task: BoardTask,
  attempt: Attempt,
  fault: AbortController,
  signal: AbortSignal,
): Passenger<Verdict> {
  const { couple, settle } = passengerOf(context, train, task, attempt);
  return {
    couple,
    async settle(verdict) {
      // A result ahead of it, on which it depends, did not land.
      if (!context.board.get(task.id)) return;
      if (!verdict.lands && verdict.isBrokenCheck) {
        const message = `A new check cannot run. ${verdict.error.message} Correct it; no result has been discarded.`;
        return fault.abort(new InputError("INVALID_PLAN", message));
      }
      if (!verdict.lands && verdict.recheck && attempt.agent) {
        const broken = await brokenFooting(context, signal);
        // With results left off the branch, no task may start.
        if (broken) context.jobs.fail(broken);
        if (signal.aborted) return;
      }
      await settle(verdict);
      await redoIfRefused(context, task, attempt);
    },
  };
}

async function redoIfRefused(context: Context, { id }: BoardTask, { refused }: Attempt): Promise<void> {
  if (!refused || !context.board.get(id)) return;
  await redo(context, id, `its earlier result no longer lands. ${refused.error.message}`);
}

async function rewind({ board, progress, settings, ledger, tip, host }: Context): Promise<void> {
  function hasFallen(id: string): boolean {
    const [task, record] = [board.get(id), progress.landings.get(id)];
    return !task || progress.script.shelved.has(id) || !record || !passedChecksOf(task, record.landing, settings);
  }
  if (isSeparate(progress)) {
    const ids = fallenLandings(board, progress, hasFallen);
    if (ids.length > 0) await ledger.append({ type: "unstacked", ids });
    return await tip.publish();
  }
  const landings = [...progress.landings.values()];
  const kept = landings.findIndex(({ id }) => hasFallen(id));
  const first = landings[kept];
  if (!first) return;
  const dropped = landings.slice(kept).find(({ landing }) => landing.commit)?.landing.commit;
  const wasMerged = dropped ? (await host.repository.distance("HEAD", dropped)) === 0 : false;
  await tip.preserve(progress.tip);
  await ledger.append({ type: "rewound", kept, to: first.landing.parent, wasMerged });
  await tip.publish();
}
