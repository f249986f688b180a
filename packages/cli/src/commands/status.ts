import type { Job } from "@aw/engine/jobs";
import {
  type BoardStatus,
  everyTask,
  type FoundTask,
  findBoard,
  findTask,
  homeOf,
  InputError,
  type Project,
  type Reading,
  statusOf,
  type TaskStatus,
} from "@aw/engine/status";
import { liveStatus } from "@aw/runner/live";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { liveLines } from "../print/live.ts";
import { withError } from "../print/outcome.ts";
import { printStatus, taskLines } from "../print/summary.ts";
import { oneLine, plain, print, printJson } from "../print/terminal.ts";
import { jobOr } from "../targets/job-or.ts";

interface StatusFlags extends Flags {
  readonly board?: string;
  readonly capture?: number;
  readonly watch?: boolean;
}

export async function status(name: string | undefined, flags: StatusFlags): Promise<number> {
  const { json, board, capture } = flags;
  if (flags.watch) return (await import("./watch-board.ts")).watchBoard(name ?? board, flags);
  if (capture !== undefined) return showRun(name, capture, flags);
  const target = await jobOr(name, { board }, (project) => boardUnlessTask(project, name, board));
  if (target.job) await showJob(target.job, name ?? "", flags);
  else if (!target.found) return showRun(name, undefined, flags);
  else {
    const shown = withLive(await statusOf(target.found));
    printStatus(shown, target.found.project, { json, everyTask: true });
    for (const { id, live } of json ? [] : everyTask(shown.tasks)) {
      const lines = liveLines(live, id);
      if (lines.length > 0) print("", oneLine(id), ...lines.map((line) => `  ${line}`));
    }
  }
  return EXIT.done;
}

/** Undefined if `name` is no board's, but a task's or its run's. */
function boardUnlessTask(project: Project, name: string | undefined, board: string | undefined): Reading | undefined {
  const isNotFound = (error: unknown) => error instanceof InputError && error.code === "NOT_FOUND";
  try {
    return findBoard(project, name ?? board);
  } catch (noBoard) {
    if (name === undefined || !isNotFound(noBoard)) throw noBoard;
    try {
      findTask(project, name, board);
      return undefined;
    } catch (noTask) {
      throw isNotFound(noTask) ? noBoard : noTask;
    }
  }
}

type LiveTask = Omit<TaskStatus, "children"> & { live?: ReturnType<typeof liveStatus>; children: LiveTask[] };

function withLive(status: BoardStatus) {
  function live(task: TaskStatus): LiveTask {
    const run = task.phase === "running" ? task.runs.at(-1) : undefined;
    return { ...task, live: run && liveStatus((run.reviews.at(-1) ?? run).dir), children: task.children.map(live) };
  }
  return { ...status, tasks: status.tasks.map(live) };
}

async function showJob({ id }: Job, name: string, { json }: Flags, more: { capture?: string } = {}): Promise<void> {
  const [{ jobStatus }, { printJob }] = await Promise.all([import("@aw/engine/jobs"), import("../print/job.ts")]);
  const job = await jobStatus(homeOf(process.env), id);
  const live = liveStatus(job.dir);
  if (json) return printJson({ ...withError(job), live, ...more });
  printJob(job, { json });
  for (const line of liveLines(live, name)) print(line);
}

async function showRun(name: string | undefined, lines: number | undefined, flags: StatusFlags): Promise<number> {
  if (name === undefined)
    throw new InputError("INVALID_ARGUMENT", "--capture shows one run. Name it, its task or its job.");
  const target = await jobOr(name, flags, (project) => findTask(project, name, flags.board));
  const look = async () => (await import("../targets/capture.ts")).capture(name, lines, flags);
  // A task that has not run still has a status, though it has no lines to show.
  const seen = target.job || target.found.attempt || lines !== undefined ? await look() : undefined;
  if (target.job) await showJob(target.job, name, flags, { capture: seen?.capture });
  else await showTask(target.found, seen, flags);
  if (!flags.json && seen?.capture !== undefined) print("", plain(seen.capture));
  return EXIT.done;
}

type Seen = { run: string; live: ReturnType<typeof liveStatus> };

async function showTask({ reading, name }: FoundTask, seen: Seen | undefined, { json }: Flags): Promise<void> {
  const status = await statusOf(reading);
  const task = everyTask(status.tasks).find(({ id }) => id === name);
  if (json) return printJson({ ...task, board: status.board, task: name, run: null, live: null, ...seen });
  const heading = `${oneLine(name)} on ${status.board}${seen ? `, run ${seen.run}` : ""}`;
  print(heading, ...(task ? taskLines(status, true, task) : []), ...(seen ? liveLines(seen.live, name) : []));
}
