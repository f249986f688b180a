import type { Host, Runner } from "@aw/runner";
import { outdated } from "../decide/plan-changes.ts";
import { InputError } from "../input/error.ts";
import type { TaskSpec } from "../plan/plan.ts";
import { onFleet } from "../status/on-fleet.ts";
import type { Attempt } from "../store/attempt.ts";
import { inFlight } from "../store/in-flight.ts";
import type { Places } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { type BoardTask, withDependents } from "../store/tasks.ts";
import { advance, announceReview } from "./advance.ts";
import { recordEnding } from "./attempt.ts";
import type { Context } from "./context.ts";
import type { JobKind, StopReason } from "./jobs.ts";

// A fleet's runs go on when their engine dies. An engine with that fleet takes them up, and any other leaves them be.

const STOPPED = AbortSignal.abort("interrupt");

/** The attempt itself, or for a review the attempt that it reads. */
const subjectOf = (attempt: Attempt, { attempts }: Progress) => attempts.get(attempt.reviews ?? "") ?? attempt;

/** Refuses to run a board here while a fleet that this engine cannot reach has some of its tasks. */
export function requireFleet(places: Places, progress: Progress | undefined, runner: Runner): void {
  const [first, ...rest] = runner.fleet ? [] : onFleet(places, progress);
  if (!first) return;
  const tasks = rest.length > 0 ? `"${first.task}" and ${rest.length} more were` : `"${first.task}" was`;
  const cure = '"aw run" with that fleet takes the work up, and "aw stop" ends it.';
  throw new InputError("BOARD_BUSY", `${tasks} left at work on the fleet at ${first.fleet}. ${cure}`);
}

/** Follows each run in flight as its task's job. One whose task has gone meanwhile is stopped. */
export function reattach(context: Context, admits: (task: BoardTask) => boolean): void {
  const { runner, progress, board, jobs } = context;
  for (const attempt of runner.fleet ? inFlight(progress) : []) {
    const { run, agent, reserved } = attempt;
    const { id, run: owner } = subjectOf(attempt, progress);
    const task = board.get(id);
    const isWanted = task?.owner === owner;
    if (task && isWanted && !admits(task)) continue;
    const job: JobKind = { takesSlot: true, grant: agent === null ? null : { agent, reserved } };
    void jobs.start(isWanted ? id : `run:${run}`, job, (signal) =>
      takeUp(context, attempt, job, isWanted ? signal : STOPPED),
    );
  }
}

/**
 * A team that is superseded is never led again, so nothing else would take up the runs that a dead engine left it with.
 * The function that this returns stops those of each team that has left the board since it was last called.
 */
export function orphanWatch(context: Context): () => void {
  const { runner, progress, board, jobs } = context;
  const seen = new Set<string>();
  return () => {
    for (const team of runner.fleet ? progress.teams.values() : []) {
      if (seen.has(team.id) || board.get(team.id)) continue;
      seen.add(team.id);
      const stop = async () => (await import("../teams/orphans.ts")).stopOrphan(context, team.board);
      void jobs.start(`orphan:${team.id}`, { holdsDispatch: true }, stop);
    }
  };
}

/** Stops the runs in flight whose tasks the plan is about to supersede. */
export async function stopOutdated(context: Context, specs: readonly TaskSpec[]): Promise<void> {
  const { board, progress } = context;
  const attempts = inFlight(progress);
  if (attempts.length === 0) return;
  const doomed = withDependents(board, [...outdated(board.list(), specs).keys()]);
  await Promise.all(
    attempts.filter((one) => doomed.has(subjectOf(one, progress).id)).map((one) => takeUp(context, one, {}, STOPPED)),
  );
}

/** For a person who asks with no engine alive: stops one task's run in flight, or with no task all of them. */
export async function stopInFlight(context: Context, task: string | undefined, reason: StopReason): Promise<void> {
  const attempts = inFlight(context.progress).filter((attempt) => task === undefined || attempt.task === task);
  if (context.runner.fleet)
    await Promise.all(attempts.map((one) => takeUp(context, one, {}, AbortSignal.abort(reason))));
}

/** Stops every run in flight, for a board that is starting over. */
export async function abandonAll(
  places: Places,
  progress: Progress | undefined,
  runner: Runner,
  host: Host,
): Promise<void> {
  if (runner.fleet) await Promise.all(onFleet(places, progress).map(({ run }) => runner.recover(run, host, STOPPED)));
}

async function takeUp(context: Context, attempt: Attempt, job: JobKind, signal: AbortSignal): Promise<void> {
  const { task, run } = attempt;
  const { id } = subjectOf(attempt, context.progress);
  const sealed = await context.runner.recover(run, context.host, signal);
  if (sealed) await recordEnding(context, attempt, sealed, job, signal);
  else await context.ledger.append({ type: "withdrawn", task, run });
  const reviewed = attempt.reviews && context.board.get(id);
  if (reviewed) await announceReview(context, reviewed);
  await advance(context, id, signal);
}
