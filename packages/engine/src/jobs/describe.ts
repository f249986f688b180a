import { existsSync } from "node:fs";
import { join } from "node:path";
import { waitingPermissions } from "@aw/runner/live";
import { readEndTime, readResult } from "@aw/runner/single";
import type { SubagentResult } from "@aw/subagent";
import { type Home, runsDirOf } from "../store/places.ts";
import { isPinned } from "../tidy/pins.ts";
import type { Job, JobTags } from "./records.ts";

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

export const isSealed = (home: Home, job: Pick<Job, "run">) =>
  existsSync(join(runsDirOf(home), job.run, "receipt.json"));

/** Where a job stands, by its files alone. An attempt with no receipt counts as running. */
export function describeJob(home: Home, job: Job): JobStatus {
  const { id, spec, run } = job;
  const dir = join(runsDirOf(home), run);
  const facts = {
    schema: "aw/job-status/v1",
    job_id: id,
    run,
    dir,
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
  if (!isSealed(home, job))
    return {
      ok: true,
      status: "running",
      ...facts,
      pid: job.pid,
      waiting_permissions: countWaiting(dir),
      ended_at: null,
    };
  const result = readResult(dir);
  return {
    ...result,
    status: stateOf(result, job),
    ...facts,
    pid: null,
    waiting_permissions: 0,
    ended_at: readEndTime(dir),
  };
}

function countWaiting(dir: string): number {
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
