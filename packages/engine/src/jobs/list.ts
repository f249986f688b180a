import { existsSync, readdirSync } from "node:fs";
import type { Home } from "../store/places.ts";
import { describeJob, isSealed, type JobStatus } from "./describe.ts";
import { isId, type Job, type JobTags, jobsDirOf, readJob } from "./records.ts";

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
    // What it takes to seal a run is loaded only if one may need it.
    const job = isSealed(home, found) ? found : await (await import("./status.ts")).settleJob(home, found.id);
    const described = job && describeJob(home, job);
    if (described && (status === undefined || described.status === status)) listed.push({ job, described });
  }
  const oldestFirst = listed.reverse().sort((a, b) => Date.parse(a.job.openedAt) - Date.parse(b.job.openedAt));
  return oldestFirst.slice(-limit).map(({ described }) => described);
}
