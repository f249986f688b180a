import { jobStatus, untilFree, waitForJob } from "@aw/engine/jobs";
import { findBoard, homeOf, statusOf } from "@aw/engine/status";
import { waitingPermissions } from "@aw/runner/live";
import type { Flags } from "../define.ts";
import { EXIT, EXIT_OF_STATE } from "../exit.ts";
import { patienceOf } from "../input/time-flag.ts";
import { exitOfJob, printAnswer } from "../print/job.ts";
import { permissionLines } from "../print/live.ts";
import { printStatus } from "../print/summary.ts";
import { plain } from "../print/terminal.ts";
import { interruption } from "../process/interrupt.ts";
import { jobOr } from "../targets/job-or.ts";

const REQUEST_POLL_MS = 500;

export async function wait(
  name: string | undefined,
  flags: Flags & { timeout?: string; board?: string },
): Promise<number> {
  const interrupted = interruption();
  const deadline = patienceOf(flags.timeout);
  const isOver = () => interrupted.aborted || deadline?.aborted === true;
  const target = await jobOr(name, flags, (project) => findBoard(project, name ?? flags.board));

  if (target.job) {
    const [home, { id }] = [homeOf(process.env), target.job];
    using _telling = tellOfRequests((await jobStatus(home, id)).dir, name ?? id);
    const job = await waitForJob(home, id, isOver);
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

/** Shows each request of the run once, since the person who waits for it may be the one whom it waits for. */
function tellOfRequests(dir: string, name: string): Disposable {
  const told = new Set<string>();
  const timer = setInterval(() => {
    try {
      for (const permission of waitingPermissions(dir).filter(({ request }) => !told.has(request))) {
        told.add(permission.request);
        console.error(permissionLines(permission, name).join("\n"));
      }
    } catch (error) {
      // The job can still be waited for.
      clearInterval(timer);
      console.error(plain((error as Error).message));
    }
  }, REQUEST_POLL_MS);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
