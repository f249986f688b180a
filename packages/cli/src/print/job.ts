import type { JobEvent, JobState, JobStatus } from "@aw/engine/jobs";
import type { Flags } from "../define.ts";
import { EXIT_OF_STATE } from "../exit.ts";
import { withError } from "./outcome.ts";
import { oneLine, paint, plain, print, printJson, type Tone } from "./terminal.ts";
import { dollars, duration, quoted } from "./words.ts";

const TONES: Record<JobState, Tone> = {
  running: "bold",
  held: "yellow",
  done: "green",
  failed: "red",
  stopped: "yellow",
};

export const exitOfJob = ({ status }: JobStatus): number => EXIT_OF_STATE[status === "held" ? "waiting" : status];

/** A job in one line. */
export function jobLine(job: JobStatus): string {
  const { job_id, status, attempt, started_at, ended_at } = job;
  const facts = [
    [job.group, job.phase, job.label].filter(Boolean).join(" / "),
    job.ticket,
    job.agent ?? job.provider,
    duration((ended_at ? Date.parse(ended_at) : Date.now()) - Date.parse(started_at)),
    "total_cost_usd" in job && job.total_cost_usd !== null && dollars(job.total_cost_usd),
    attempt > 1 && `attempt ${attempt}`,
    !job.ok && status === "failed" && job.error_code,
    job.waiting_permissions > 0 && "waits for a permission",
    job.pinned && "pinned",
  ];
  return `${job_id}  ${paint(TONES[status], status.padEnd(7))}  ${facts.flatMap((fact) => (fact ? oneLine(fact) : [])).join("  ")}`;
}

/** Why a job has no answer, and what to type next. */
function explanation(job: JobStatus): string[] {
  const id = job.job_id;
  if (job.waiting_permissions > 0) return [`It waits for a permission. "aw permission list ${id}" shows the request.`];
  if (job.status === "running")
    return [`It is running. "aw wait ${id}" waits for it, and "aw logs -f ${id}" follows it.`];
  if (job.status === "held") return [`It is held. "aw retry ${id}" runs it again, and "aw stop ${id}" lets it go.`];
  if (job.ok) return [];
  const next = `"aw logs ${id}" shows its output, and "aw retry ${id}" runs it again.`;
  return [job.detail, `${job.error_code}: ${job.error_msg} ${job.suggestion}`, next].filter(Boolean).map(plain);
}

/** Prints where a job stands. */
export function printJob(job: JobStatus, { json }: Flags): void {
  if (json) printJson(withError(job));
  else print(jobLine(job), ...explanation(job));
}

/** Prints a job's answer, alone on stdout so that it can be piped, or else on stderr why it has none. */
export function printAnswer(job: JobStatus, { json }: Flags): void {
  if (json) printJson(withError(job));
  else if (!("result" in job)) console.error(explanation(job).join("\n"));
  else if (job.structured_output !== undefined) printJson(job.structured_output);
  else if (job.result) print(plain(job.result));
}

/** A step of a job, for `--verbose`. */
export function traceOf(event: JobEvent): string[] {
  switch (event.type) {
    case "prepared":
      return [
        `agent ${event.agent}, provider ${event.provider ?? "none"}, sandbox ${event.sandbox}`,
        `argv ${event.argv.map(quoted).join(" ")}`,
        `environment ${event.env_names.join(" ")}`,
      ];
    case "started":
      return [`started ${event.job.job_id}, attempt ${event.job.attempt}, in ${event.job.cwd}`];
    case "session":
      return [`conversation ${event.sessionId}`];
    case "tool":
      return [`tool ${event.name} ${event.summary}`];
    case "usage":
      return [`tokens ${event.usage.input_tokens} in, ${event.usage.output_tokens} out`];
    case "text":
      return [`text ${event.text.slice(0, 200)}`];
    case "incident":
    case "remediation":
    case "unsandboxed":
      return [];
  }
}
