import {
  everyTask,
  findPhase,
  findTask,
  homeOf,
  InputError,
  type Reading,
  type Request,
  retryDutiesOf,
  sendRequest,
} from "@aw/engine";
import { retryOrder } from "@aw/engine/jobs";
import { type RequestFlags, request } from "../boards/request.ts";
import { EXIT } from "../exit.ts";
import { configFrom } from "../input/plan.ts";
import { type JobFlags, runJob } from "../jobs/run-job.ts";
import { projectHere } from "../process/here.ts";
import { userName } from "../process/user.ts";
import { jobOr } from "../targets/job-or.ts";

interface RetryFlags extends RequestFlags, JobFlags {
  readonly checksOnly?: boolean;
  readonly phase?: string;
}

export async function retry(id: string | undefined, flags: RetryFlags): Promise<number> {
  const { phase, board, note, checksOnly } = flags;
  const asks = { action: "retry", note, checksOnly } as const;
  if (id === undefined && phase !== undefined) {
    const reading = findPhase(await projectHere(), phase, board);
    return retryOnBoard(reading, { ...asks, task: phase, isPhase: true }, flags);
  }
  if (id === undefined || phase !== undefined) {
    throw new InputError("INVALID_ARGUMENT", "Name a task or a job, or else give --phase.");
  }
  const target = await jobOr(id, flags, (project) => findTask(project, id, flags.board));
  if (target.job && flags.checksOnly)
    throw new InputError("INVALID_ARGUMENT", "A job has no checks. Leave out --checks-only.");
  if (target.job) {
    // It was launched to run on its own, and so does its next attempt.
    const background = flags.background || target.job.spec.launch !== undefined;
    return runJob(() => retryOrder(homeOf(process.env), target.job, flags.note), { ...flags, background });
  }
  if (flags.background) {
    throw new InputError(
      "INVALID_ARGUMENT",
      'Only a job is retried in the background. "aw run --detach" runs a board\'s failed tasks again.',
    );
  }
  return retryOnBoard(target.found.reading, { ...asks, task: target.found.name }, flags);
}

async function retryOnBoard(
  reading: Reading,
  asks: Request & { action: "retry" },
  flags: RequestFlags,
): Promise<number> {
  const { project, places } = reading;
  const config = configFrom();
  const { runRetried, runsScript, notice } = retryDutiesOf(reading, config);
  if (runsScript) {
    await sendRequest(places.name, asks, { project, config, by: userName() });
    return (await import("./run.ts")).run(undefined, { board: places.name, json: flags.json });
  }
  if (notice) console.error(notice);
  const { served, status } = await request(reading, asks, { ...flags, runRetried });
  if (served === "stopped") return EXIT.interrupted;
  const hasFailed = everyTask(status.tasks).some(
    (task) => (asks.isPhase ? task.group : task.id) === asks.task && (task.error || task.phase === "failed"),
  );
  return served === "settled" && hasFailed ? EXIT.failed : EXIT.done;
}
