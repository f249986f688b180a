import { existsSync } from "node:fs";
import { join } from "node:path";
import { Board } from "@aw/board";
import { foldersIn } from "@aw/evidence/store";
import { isLocked, tryLock } from "@aw/journal";
import { discardLateMessages } from "@aw/runner/live";
import { describeJob, isSealed } from "../jobs/describe.ts";
import { allJobs, jobFilesOf, jobsDirOf, readJob } from "../jobs/records.ts";
import { settleJob } from "../jobs/status.ts";
import { type Home, type Places, runsDirOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { taskLogOf } from "../store/task-log.ts";
import type { Payload } from "../store/tasks.ts";
import { rootOf } from "../teams/names.ts";
import { discardBoard, everyBoard, isFinished, progressOf, runsOf, slotsOf, teamPlacesOf } from "./boards.ts";
import { discardConversations, discardJob } from "./jobs.ts";
import { boardKeyOf, isPinned } from "./pins.ts";
import { isReviewed, pathsOfRun } from "./run-paths.ts";
import { isOlder, Sweep } from "./sweep.ts";
import { whyUnmerged } from "./unmerged.ts";

const DAY_MS = 86_400_000;

/** What to collect. */
export interface Collection {
  /** Default: a day, or with `session` or `purge` any age. */
  readonly olderThanMs?: number;
  /** Only the jobs of this lead session. */
  readonly session?: string;
  /** Also the boards on which everything has landed and been merged, at any age. */
  readonly prune?: boolean;
  /** All that is finished, merged or not. */
  readonly purge?: boolean;
  readonly dryRun?: boolean;
  /** For git, which is asked what has been merged. */
  readonly env: NodeJS.ProcessEnv;
}

/** Gives back disk. Live, held, pinned and unlanded work always stays, and so does every run of a board that stays. */
export async function collect(home: Home, collection: Collection): Promise<Sweep> {
  const { olderThanMs, session, purge, dryRun } = collection;
  const age = olderThanMs ?? (session !== undefined || purge ? 0 : DAY_MS);
  const cutoff = age === 0 ? Number.MAX_SAFE_INTEGER : Date.now() - age;
  const sweep = new Sweep(dryRun);
  if (session === undefined) {
    collectStrays(home, cutoff, sweep);
    for (const places of everyBoard(home)) await collectBoard(home, places, cutoff, collection, sweep);
  }
  for (const job of allJobs(home)) {
    const isTooYoung = Date.parse(job.startedAt) >= cutoff && isSealed(home, job);
    if (isTooYoung || (session !== undefined && job.tags.lead_session_id !== session)) continue;
    await collectJob(home, job.id, cutoff, sweep);
  }
  discardConversations(home, sweep);
  if (!dryRun) discardLateMessages(runsDirOf(home));
  return sweep;
}

async function collectJob(home: Home, id: string, cutoff: number, sweep: Sweep): Promise<void> {
  const item = { kind: "job", name: id } as const;
  await settleJob(home, id);
  using lock = tryLock(jobFilesOf(home, id).lock);
  const job = readJob(home, id);
  if (!job) return;
  const { status, pinned, started_at, ended_at } = describeJob(home, job);
  if (Date.parse(ended_at ?? started_at) >= cutoff) return;
  if (!lock || status === "held" || pinned) sweep.keep(item, `it is ${!lock ? "running" : pinned ? "pinned" : "held"}`);
  else discardJob(home, job, sweep);
}

async function collectBoard(home: Home, places: Places, cutoff: number, collection: Collection, sweep: Sweep) {
  // A team's board goes with its root's.
  const prune = (collection.prune || collection.purge) && !rootOf(places.name);
  const board = { kind: "board", name: places.name } as const;
  const pool = { kind: "worktrees", name: places.name } as const;
  const isIdle = isOlder(places.ledger, cutoff);
  if (!existsSync(places.ledger) || (!isIdle && !prune)) return;
  using lock = tryLock(places.lock);
  if (!lock || isPinned(home, boardKeyOf(places))) return sweep.keep(board, `it is ${lock ? "pinned" : "running"}`);
  const progress = readable(places, sweep)?.progress;
  if (!progress) return;

  const unmerged = prune && !collection.purge ? await whyUnmerged(places, progress, collection.env) : undefined;
  if (prune && (await pruneBoard(home, places, progress, unmerged, sweep))) return;
  if (!isIdle) return;
  const { busy, idle } = slotsOf(home, places, progress);
  if (busy.length > 0)
    sweep.keep(pool, `${busy.length} may hold work that is saved nowhere else; "aw run" continues it`);
  const paths = [...idle.map((slot) => join(places.worktrees, slot)), places.caches].filter((path) => existsSync(path));
  if (paths.length > 0) sweep.remove(pool, paths);
}

/** Decides and removes under the task log's lock, which `aw task` takes too, so that no task comes in between. */
async function pruneBoard(
  home: Home,
  places: Places,
  progress: Progress,
  unmerged: string | undefined,
  sweep: Sweep,
): Promise<boolean> {
  await using board = await Board.open<Payload>(taskLogOf(places, progress));
  return await board.batch((tasks) => {
    const runs = [progress, ...teamPlacesOf(places).map(progressOf)].flatMap(runsOf);
    const reason =
      (!isFinished(tasks, progress) && "it has work that has not landed, or may get more") ||
      (runs.some((run) => isPinned(home, run)) && "one of its runs is pinned") ||
      (runs.some((run) => isReviewed(home, run)) && 'one of its runs has a review; "aw rm" removes it') ||
      unmerged;
    if (reason) sweep.keep({ kind: "board", name: places.name }, reason);
    else discardBoard(home, places, progress, sweep);
    return !reason;
  });
}

/** Runs that nothing names, such as those from before `--fresh`, and the folders of jobs that never started. */
function collectStrays(home: Home, cutoff: number, sweep: Sweep): void {
  // Listed first: a run is on its board's or job's record before its folder exists.
  const stored = foldersIn(runsDirOf(home));
  const boards = everyBoard(home).map((places) => readable(places, sweep));
  const named = new Set([
    ...boards.flatMap((board) => runsOf(board?.progress)),
    ...allJobs(home).flatMap(({ runs }) => runs),
  ]);
  for (const run of boards.includes(undefined) ? [] : stored) {
    const [item, dir] = [{ kind: "run", name: run } as const, join(runsDirOf(home), run)];
    if (named.has(run) || !isOlder(dir, cutoff)) continue;
    if (isPinned(home, run)) sweep.keep(item, "it is pinned");
    else if (!isSealed(home, { run })) sweep.keep(item, "it was never sealed");
    else sweep.remove(item, pathsOfRun(home, run));
  }
  for (const name of foldersIn(jobsDirOf(home))) {
    const { dir, lock } = jobFilesOf(home, name);
    // A young one may be about to start.
    const isAbandoned = isOlder(dir, Date.now() - DAY_MS) && !isLocked(lock) && !readJob(home, name);
    if (isAbandoned) sweep.remove({ kind: "job", name }, [dir]);
  }
}

/** Undefined for a board whose ledger cannot be read. Any run may be its, so then no stray one is collected. */
function readable(places: Places, sweep: Sweep): { progress: Progress | undefined } | undefined {
  try {
    return { progress: progressOf(places) };
  } catch (error) {
    const reason = `its ledger cannot be read: ${(error as Error).message}`;
    if (!sweep.kept.some((item) => item.reason === reason)) sweep.keep({ kind: "board", name: places.name }, reason);
    return undefined;
  }
}
