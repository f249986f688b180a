import { setTimeout as sleep } from "node:timers/promises";
import { LogReader, type LogText } from "@aw/runner";
import { untilFree } from "../store/lock-waits.ts";
import type { Home } from "../store/places.ts";
import { isSealed, type JobStatus } from "./describe.ts";
import { noSuchJob } from "./find.ts";
import { jobFilesOf, openJobJournal } from "./records.ts";
import { folderOf, jobStatus, settleJob } from "./status.ts";

const FOLLOW_MS = 100;
const STOP_POLL_MS = 10;

/** Resolves when the job is no longer running, or with it still running when `isOver` says so. */
export async function waitForJob(home: Home, id: string, isOver?: () => boolean): Promise<JobStatus> {
  for (;;) {
    await untilFree(jobFilesOf(home, id).lock, isOver);
    const status = await jobStatus(home, id);
    if (status.status !== "running" || isOver?.()) return status;
  }
}

/**
 * Ends a job's attempt, and resolves once it is sealed. With `hold` the job then waits for a retry. Stopping a held
 * job lets it go, and a job that has finished stays as it is.
 */
export async function stopJob(home: Home, id: string, { hold = false } = {}): Promise<JobStatus> {
  const before = await jobStatus(home, id);
  if (before.status !== "running" && (hold || before.status !== "held")) return before;
  await using journal = await openJobJournal(home, id);
  await journal.append({ type: "stop", run: before.run, hold });
  // Not the lock, which a retry may take again at once.
  while (!isSealed(home, before) && (await settleJob(home, id))) await sleep(STOP_POLL_MS);
  return await jobStatus(home, id);
}

/** What a job's latest attempt printed, and with `follow` what it prints until it ends. */
export async function* jobLogs(
  home: Home,
  id: string,
  follow: boolean,
): AsyncGenerator<LogText & { run: string; attempt: number }> {
  const job = await settleJob(home, id);
  if (!job) throw noSuchJob(id);
  const reader = new LogReader(folderOf(home, job));
  for (;;) {
    const isOver = !follow || isSealed(home, job) || !(await settleJob(home, id));
    for await (const piece of reader.read()) yield { ...piece, run: job.run, attempt: job.runs.length };
    if (isOver) return;
    await sleep(FOLLOW_MS);
  }
}
