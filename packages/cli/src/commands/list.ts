import { type JobStatus, listJobs } from "@aw/engine/listing";
import { homeOf } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { jobLine } from "../print/job.ts";
import { withError } from "../print/outcome.ts";
import { oneLine, paint, print, printJson } from "../print/terminal.ts";

interface ListFlags extends Flags {
  readonly session?: string;
  readonly runId?: string;
  readonly phase?: string;
  readonly label?: string;
  readonly status?: string;
  readonly limit?: number;
}

const SCREENFUL = 50;

export async function list({ json, session, runId, phase, label, status, limit }: ListFlags): Promise<number> {
  const tags = { lead_session_id: session, group: runId, phase, label };
  const jobs = await listJobs(homeOf(process.env), tags, { status, limit: limit ?? (json ? undefined : SCREENFUL) });
  if (!json && !limit && jobs.length === SCREENFUL) console.error(`The newest ${SCREENFUL}; --limit shows more.`);
  // An answer can be of any size, and "aw status" has it.
  if (json)
    printJson({ jobs: jobs.map((job) => ({ ...withError(job), result: undefined, structured_output: undefined })) });
  else if (jobs.length === 0) print('No jobs. "aw subagent" or "aw launch" starts one, and "aw status" shows boards.');
  else for (const id of new Set(jobs.map((job) => job.lead_session_id))) printSession(id, jobs);
  return EXIT.done;
}

function printSession(id: string | null, all: JobStatus[]): void {
  const jobs = all.filter((job) => job.lead_session_id === id);
  const sectionOf = ({ group, phase }: JobStatus) => JSON.stringify([group, phase]);
  const sections = [...new Set(jobs.map(sectionOf))];
  const lines = sections.flatMap((section) => jobs.filter((job) => sectionOf(job) === section).map(jobLine));
  print(paint("bold", id === null ? "No lead session" : `Session ${oneLine(id)}`), `  ${lines.join("\n  ")}`);
}
