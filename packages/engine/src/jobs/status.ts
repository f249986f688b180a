import { loadSigningKey } from "@aw/evidence";
import { tryLock } from "@aw/journal";
import { RunFolder, recoverSingleRun } from "@aw/runner";
import { removePath } from "@aw/worktree";
import { type Home, keyFileOf, runsDirOf, SNAPSHOT_REFS } from "../store/places.ts";
import { describeJob, isSealed, type JobStatus } from "./describe.ts";
import { noSuchJob } from "./find.ts";
import { markOrphan } from "./orphans.ts";
import { type Job, jobFilesOf, readJob } from "./records.ts";

export const folderOf = (home: Home, { run }: Pick<Job, "run">) => new RunFolder(runsDirOf(home), run);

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
