import { untilFree, waitForJob } from "@aw/engine/jobs";
import { findBoard, homeOf, statusOf } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT, EXIT_OF_STATE } from "../exit.ts";
import { interruption } from "../interrupt.ts";
import { jobOr } from "../job-or.ts";
import { exitOfJob, printAnswer } from "../print/job.ts";
import { printStatus } from "../print/summary.ts";
import { deadlineOf } from "../time-flag.ts";

export async function wait(
  name: string | undefined,
  flags: Flags & { timeout?: string; board?: string },
): Promise<number> {
  const interrupted = interruption();
  const deadline = deadlineOf(flags.timeout);
  const isOver = () => interrupted.aborted || deadline?.aborted === true;
  const target = await jobOr(name, flags, (project) => findBoard(project, name ?? flags.board));

  if (target.job) {
    const job = await waitForJob(homeOf(process.env), target.job.id, isOver);
    printAnswer(job, flags);
    return interrupted.aborted ? EXIT.interrupted : exitOfJob(job);
  }
  const { project, places } = target.found;
  let reading = target.found;
  while (reading.isEngineAlive && !isOver()) {
    await untilFree(places.lock, isOver);
    reading = findBoard(project, places.name);
  }
  const status = await statusOf(reading);
  printStatus(status, project, flags);
  return interrupted.aborted ? EXIT.interrupted : EXIT_OF_STATE[status.state];
}
