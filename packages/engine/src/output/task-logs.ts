import { setTimeout as sleep } from "node:timers/promises";
import { LogReader, type LogText, RunFolder } from "@aw/runner";
import { type FoundTask, leadOf } from "../status/find-task.ts";
import { phaseOf } from "../status/phase.ts";
import { type Reading, readBoard } from "../status/read.ts";
import { runsDirOf } from "../store/places.ts";
import { nameOf } from "../store/tasks.ts";

const FOLLOW_MS = 200;

export interface TaskLogText extends LogText {
  readonly run: string;
  readonly attempt: number;
  /** Whether it is from the checks on a merged tree. */
  readonly isRecheck: boolean;
  /** Whether it is from the agent that reviewed the attempt. */
  readonly isReview: boolean;
}

/** What an attempt's processes printed. With `follow`, also the later attempts', for as long as the task is under way. */
export async function* taskLogs(found: FoundTask, follow: boolean): AsyncGenerator<TaskLogText> {
  const lead = leadOf(found);
  if (lead) yield* taskLogs(lead, follow);
  const { reading, name, attempt } = found;
  const { project, places } = reading;
  const readers = new Map<string, LogReader>();
  const first = attempt?.number ?? 1;
  for (let now: Reading | undefined = reading; now; now = readBoard(project, places.name)) {
    const attempts = now.progress
      .attemptsOf(name)
      .filter(({ number }) => (follow ? number >= first : number === first));
    for (const { run, number, rechecks, reviewRuns } of attempts) {
      for (const id of [run, ...reviewRuns.map((review) => review.run), ...rechecks]) {
        const reader = readers.get(id) ?? new LogReader(new RunFolder(runsDirOf(project), id));
        readers.set(id, reader);
        for await (const piece of reader.read())
          yield {
            ...piece,
            run,
            attempt: number,
            isRecheck: rechecks.includes(id),
            isReview: id !== run && !rechecks.includes(id),
          };
      }
    }
    if (!follow || !isUnderWay(now, name)) return;
    await sleep(FOLLOW_MS);
  }
}

function isUnderWay({ tasks, progress, history, isEngineAlive }: Reading, name: string): boolean {
  const task = tasks.list().find((task) => nameOf(task) === name);
  if (!task) return isEngineAlive && progress.attemptsOf(name).some(({ sealed }) => !sealed);
  const phase = phaseOf(task, progress, history, isEngineAlive);
  return isEngineAlive && (phase === "blocked" || phase === "queued" || phase === "running" || phase === "landing");
}
