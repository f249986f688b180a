import { existsSync, readdirSync } from "node:fs";
import { loadSigningKey, RECEIPT_FILE } from "@aw/evidence";
import { tryLock } from "@aw/journal";
import { RunFolder, readResult, recoverSingleRun } from "@aw/runner";
import { waitingPermissions } from "@aw/runner/live";
import type { SubagentResult } from "@aw/subagent";
import { removePath } from "@aw/worktree";
import { type Home, keyFileOf, runsDirOf, SNAPSHOT_REFS } from "../store/places.ts";
import { isPinned } from "../tidy/pins.ts";
import { noSuchJob } from "./find.ts";
import { markOrphan } from "./orphans.ts";
import { isId, type Job, type JobTags, jobFilesOf, jobsDirOf, readJob } from "./records.ts";

export type JobState = "running" | "held" | "done" | "failed" | "stopped";

interface JobFacts extends JobTags {
  readonly schema: "aw/job-status/v1";
  readonly job_id: string;
  readonly status: JobState;
  /** The latest attempt: its run, that run's folder, and its number. */
  readonly run: string;
  readonly dir: string;
  readonly attempt: number;
  readonly agent: string | null;
  readonly provider: string | null;
  readonly cwd: string;
  readonly ticket: string | null;
  /** The attempt before this one. */
  readonly retry_of: string | null;
  readonly pinned: boolean;
  /** The owning process, while it runs. */
  readonly pid: number | null;
  /** How many of its requests wait for a person. */
  readonly waiting_permissions: number;
  readonly started_at: string;
  readonly ended_at: string | null;
}

/** A job's envelope: where it stands and, once its attempt has ended, the agent's result. */
export type JobStatus = JobFacts & (SubagentResult | { readonly ok: true; readonly status: "running" });

export const folderOf = (home: Home, { run }: Pick<Job, "run">) => new RunFolder(runsDirOf(home), run);

export const isSealed = (home: Home, job: Pick<Job, "run">) => existsSync(folderOf(home, job).file(RECEIPT_FILE));

/** Where a job stands, by its files alone. An attempt with no receipt counts as running. */
export function describeJob(home: Home, job: Job): JobStatus {
  const { id, spec, run } = job;
  const folder = folderOf(home, job);
  const facts = {
    schema: "aw/job-status/v1",
    job_id: id,
    run,
    dir: folder.dir,
    attempt: job.runs.length,
    agent: spec.agent ?? null,
    provider: spec.provider ?? null,
    cwd: spec.cwd,
    ticket: spec.ticket ?? null,
    retry_of: job.runs.at(-2) ?? null,
    ...job.tags,
    pinned: isPinned(home, id),
    started_at: job.startedAt,
  } as const;
  if (!isSealed(home, job)) {
    const waiting_permissions = countWaiting(folder);
    return { ok: true, status: "running", ...facts, pid: job.pid, waiting_permissions, ended_at: null };
  }
  const result = readResult(folder);
  return {
    ...result,
    status: stateOf(result, job),
    ...facts,
    pid: null,
    waiting_permissions: 0,
    ended_at: folder.readOutcome().ended_at,
  };
}

function countWaiting({ dir }: RunFolder): number {
  try {
    return waitingPermissions(dir).length;
  } catch {
    // A damaged journal must not keep its job from being listed or stopped. "aw permission list" names the damage.
    return 0;
  }
}

/** The sealed result decides, so an attempt that finished first keeps its result whatever was asked of it. */
function stateOf(result: SubagentResult, { asked }: Job): JobState {
  if (result.ok) return "done";
  if (result.error_code !== "SUBAGENT_STOPPED") return "failed";
  return asked === "hold" ? "held" : "stopped";
}

/** With the job's lock held: the job as it is now, its attempt sealed. Undefined if it was removed. */
export async function closeAttempt(home: Home, id: string): Promise<Job | undefined> {
  const job = readJob(home, id);
  if (!job || isSealed(home, job)) return job;
  const { scratch } = jobFilesOf(home, id);
  const key = await loadSigningKey(keyFileOf(home));
  markOrphan(home, id, job.run);
  // The owner's environment died with it, so git gets this process's.
  await recoverSingleRun(job.run, {
    runsDir: runsDirOf(home),
    key,
    env: process.env,
    snapshotRefs: SNAPSHOT_REFS,
    scratch,
  });
  removePath(scratch);
  return job;
}

/** The job as it is now. If its owner has died, this seals its attempt first. */
export async function settleJob(home: Home, id: string): Promise<Job | undefined> {
  const job = readJob(home, id);
  if (!job) return undefined;
  // A hold is journalled before the seal that it causes, and may have come since the first reading.
  if (isSealed(home, job)) return readJob(home, id);
  using lock = tryLock(jobFilesOf(home, id).lock);
  return lock ? await closeAttempt(home, id) : readJob(home, id);
}

/** Where a job stands. If its owner has died, this seals its attempt first. */
export async function jobStatus(home: Home, id: string): Promise<JobStatus> {
  const job = await settleJob(home, id);
  if (!job) throw noSuchJob(id);
  return describeJob(home, job);
}

/** The jobs that have every tag given, oldest first. With `limit`, only the newest, and no older one is read. */
export async function listJobs(
  home: Home,
  wanted: Partial<JobTags> = {},
  { status, limit = Number.POSITIVE_INFINITY }: { status?: string; limit?: number } = {},
): Promise<JobStatus[]> {
  const filters = Object.entries(wanted).filter(([, value]) => value !== undefined);
  const listed: { job: Job; described: JobStatus }[] = [];
  const ids = existsSync(jobsDirOf(home)) ? readdirSync(jobsDirOf(home)).filter(isId) : [];
  for (const id of ids.sort().reverse()) {
    // An id tells the time only to the second, so the rest of that second may hold a newer job.
    if (listed.length >= limit && !listed.at(-1)?.job.id.startsWith(id.slice(0, id.lastIndexOf("-")))) break;
    const found = readJob(home, id);
    if (!found || filters.some(([tag, value]) => found.tags[tag as keyof JobTags] !== value)) continue;
    const job = isSealed(home, found) ? found : await settleJob(home, found.id);
    const described = job && describeJob(home, job);
    if (described && (status === undefined || described.status === status)) listed.push({ job, described });
  }
  const oldestFirst = listed.reverse().sort((a, b) => Date.parse(a.job.openedAt) - Date.parse(b.job.openedAt));
  return oldestFirst.slice(-limit).map(({ described }) => described);
}
