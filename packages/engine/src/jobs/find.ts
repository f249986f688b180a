import { InputError } from "../input/error.ts";
import type { Home } from "../store/places.ts";
import { allJobs, isId, type Job, readJob } from "./records.ts";

/** The job with that id, with a run of that id, or with that label. Throws if several have the label. */
export function jobCalled(home: Home, name: string): Job | undefined {
  const own = isId(name) ? readJob(home, name) : undefined;
  if (own) return own;
  const jobs = allJobs(home, { mentioning: name }).filter(
    ({ runs, tags }) => runs.includes(name) || tags.label === name,
  );
  if (jobs.length <= 1) return jobs[0];
  const latest = jobs.slice(-5).map(({ id }) => id);
  throw new InputError(
    "AMBIGUOUS",
    `${jobs.length} jobs have the label "${name}". Name one by its id: ${latest.join(", ")}`,
  );
}

/** The conversation of the coding agent that started this process, which each of them gives to its commands. */
export const leadSessionIn = (env: NodeJS.ProcessEnv): string | null =>
  env.CLAUDE_CODE_SESSION_ID || env.CODEX_THREAD_ID || null;

export const noSuchJob = (name: string) =>
  new InputError("NOT_FOUND", `There is no job "${name}". "aw list" shows the jobs.`);
