import { type JobEvent, type JobOrder, type JobStatus, jobFilesOf, loadConfig, prepareJob } from "@aw/engine/jobs";
import { homeOf, InputError } from "@aw/engine/status";
import { failure, type SubagentFailure } from "@aw/subagent";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { eventPrinter } from "../print/events.ts";
import { exitOfJob, printAnswer, traceOf } from "../print/job.ts";
import { snakeCased } from "../print/snake-case.ts";
import { oneLine, plain, print, printJson } from "../print/terminal.ts";
import { handOver, isDetached, receiveOrder, reportStarted } from "../process/detach.ts";
import { interruption } from "../process/interrupt.ts";
import { selfArgv } from "../process/self.ts";

const UNSANDBOXED =
  'There is no sandbox here, so claude is limited, and a command agent is not confined. See "aw doctor".';

export interface JobFlags extends Flags {
  readonly background?: boolean;
  readonly verbose?: boolean;
  /** Whether each step is printed as a line of JSON, ahead of the envelope. */
  readonly streams?: boolean;
}

/** Runs one attempt at a job, here or in the background. The background copy is handed the order, and makes none. */
export const runJob = (makeOrder: () => Promise<JobOrder>, flags: JobFlags): Promise<number> =>
  ownJob(isDetached() ? receiveOrder<JobOrder> : makeOrder, flags);

/** As {@link runJob}, making the order wherever it runs. `reply` is what a background copy says once it has started. */
export async function ownJob(
  makeOrder: () => Promise<JobOrder>,
  flags: JobFlags,
  reply: (job: JobStatus, notices: string[]) => object = (job) => job,
): Promise<number> {
  const notices: string[] = [];
  function onEvent(event: JobEvent): void {
    if (event.type === "unsandboxed") notices.push(UNSANDBOXED);
    if (event.type === "started") reportStarted(reply(event.job, notices));
    if (!isDetached()) tell(event, flags);
  }
  const home = homeOf(process.env);
  try {
    const order = await makeOrder();
    const host = { home, config: loadConfig(home.configFile), env: process.env };
    const ready = await prepareJob(order, { ...host, self: selfArgv(), signal: interruption(), onEvent });
    if (!ready.ok) return refuse(ready, flags);

    if (flags.background && !isDetached()) {
      const job = await handOver<JobStatus>(jobFilesOf(home, order.id).log, order);
      if (flags.json) printJson(job);
      else print(job.job_id);
      return EXIT.done;
    }
    const job = await ready.run();
    if (flags.verbose) trace(`sealed as ${job.status} in ${job.dir}`);
    // The background copy's stdout is a file, where the answer may not be wanted.
    if (!isDetached()) printAnswer(job, flags);
    return exitOfJob(job);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const error_code = error.code === "NO_SANDBOX" ? "SANDBOX_UNAVAILABLE" : "SUBAGENT_BAD_ARGS";
    return refuse(failure({ error_code, error_msg: error.message }), flags, error.message);
  }
}

const FLAGS: Record<string, string> = {
  maxBudgetUsd: "--budget-usd",
  maxTokens: "--budget-tokens",
  maxTurns: "--max-turns",
};

/** The library names its own field, where a person typed a flag. */
const inFlags = (message: string) => message.replace(/^\w+(?=:)/, (field) => FLAGS[field] ?? field);

/** A job that cannot start is on no record, and still has an envelope. */
function refuse(
  refusal: SubagentFailure,
  { json }: Flags,
  text = `${inFlags(refusal.error_msg)} ${refusal.suggestion}`,
): number {
  console.error(plain(text));
  const error = { code: refusal.error_code, message: text };
  if (json && !isDetached()) printJson({ ...refusal, job_id: null, dir: null, error });
  return EXIT.badInput;
}

const trace = (line: string) => console.error(`[${(performance.now() / 1000).toFixed(3)}] ${oneLine(line)}`);

function tell(event: JobEvent, { verbose, streams }: JobFlags): void {
  if (event.type === "incident") eventPrinter(process.stderr)(event);
  if (event.type === "unsandboxed") console.error(UNSANDBOXED);
  if (verbose) traceOf(event).forEach(trace);
  if (streams) printJson(snakeCased(event));
}
