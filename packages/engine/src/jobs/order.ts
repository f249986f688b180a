import { readFileSync } from "node:fs";
import { digest } from "@aw/evidence";
import { newId, RunFolder } from "@aw/runner";
import { InputError } from "../input/error.ts";
import { type Home, runsDirOf } from "../store/places.ts";
import { describeJob } from "./describe.ts";
import { jobCalled } from "./find.ts";
import { allJobs, conversationOf, type Job, type JobSpec, type JobTags } from "./records.ts";
import { jobStatus, settleJob } from "./status.ts";

/** One attempt at a job, as plain data that can be handed to the process that will own it. */
export interface JobOrder {
  readonly id: string;
  readonly spec: JobSpec;
  readonly tags: JobTags;
  readonly prompt: string;
  /** The attempts before this one. */
  readonly earlier: readonly string[];
}

/** The order for a new job. `resume` is a job, or the `session_id` of one, whose conversation to continue. */
export async function newOrder(
  home: Home,
  order: Pick<JobOrder, "spec" | "tags" | "prompt">,
  resume?: string,
): Promise<JobOrder> {
  const spec = resume === undefined ? order.spec : await resuming(home, order.spec, resume);
  return { ...order, spec, id: newId(), earlier: [] };
}

async function resuming(home: Home, spec: JobSpec, name: string): Promise<JobSpec> {
  const sessionOf = (job: Job) => {
    const status = describeJob(home, job);
    return "session_id" in status && job.spec.persist_io ? status.session_id : null;
  };
  const jobs = allJobs(home);
  const job = jobCalled(home, name) ?? jobs.findLast((other) => sessionOf(other) === name);
  if (!job) throw new InputError("NOT_FOUND", `No job or conversation is called "${name}". "aw list" shows the jobs.`);
  for (const { id } of jobs.filter((other) => conversationOf(other) === conversationOf(job))) {
    if ((await jobStatus(home, id)).status === "running") throw stillRunning(id);
  }
  const session_id = sessionOf(job);
  if (!session_id) throw new InputError("REFUSED", `The job ${job.id} kept no conversation. Leave out --resume.`);
  const { agent, provider } = (spec.agent ?? spec.provider) === undefined ? job.spec : spec;
  return { ...spec, agent, provider, resume: { session_id, job: conversationOf(job) } };
}

/** The order for a job's next attempt: its first prompt again, and `note`. */
export async function retryOrder(home: Home, found: Job, note?: string): Promise<JobOrder> {
  const { id, spec, tags, runs } = (await settleJob(home, found.id)) ?? found;
  if ((await jobStatus(home, id)).status === "running") throw stillRunning(id);
  // A job has the id of its first run.
  const first = new RunFolder(runsDirOf(home), id);
  if (!spec.persist_io || !first.readContract()) {
    throw new InputError("REFUSED", `The prompt of ${id} was not stored. Start a new job with "aw subagent".`);
  }
  const prompt = readFileSync(first.file("prompt.md"), "utf8");
  if (digest(prompt) !== first.readContract()?.prompt_sha256) {
    throw new InputError("REFUSED", `The prompt of ${id} was changed after it ran. Start a new job with it.`);
  }
  return { id, spec, tags, earlier: runs, prompt: note ? `${prompt.trimEnd()}\n\n${note}\n` : prompt };
}

export const stillRunning = (id: string) =>
  new InputError(
    "REFUSED",
    `The job ${id} is running. Wait for it with "aw wait ${id}", or end it with "aw stop ${id}".`,
  );
