import {
  type BoardStatus,
  type Ending,
  everyTask,
  type Project,
  type RunOptions,
  readBoard,
  statusOf,
} from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT, EXIT_OF_STATE } from "../exit.ts";
import { eventPrinter } from "../print/events.ts";
import { printStatus } from "../print/summary.ts";
import { oneLine, print } from "../print/terminal.ts";
import { reportStarted } from "../process/detach.ts";
import { canShowLive, showLive } from "../view/index.ts";

export interface Watch extends Flags {
  readonly project: Project;
  readonly board: string;
  readonly signal: AbortSignal;
  readonly deadline: AbortSignal | undefined;
  /** The tasks that were asked for, if not all were. */
  readonly only?: readonly string[];
}

/** Runs a board with a line for each event, and on a terminal a live view below them. */
export async function watch(
  { project, board, json, signal, deadline }: Watch,
  run: (options: Pick<RunOptions, "signal" | "onEvent">) => Promise<Ending>,
) {
  signal.addEventListener("abort", () => console.error("Stopping. Ctrl-C again leaves at once."));
  const printEvent = eventPrinter(json ? process.stderr : process.stdout);
  await using _view = !json && canShowLive() ? showLive(project, board) : undefined;
  return await run({
    signal: AbortSignal.any([signal, deadline ?? []].flat()),
    onEvent(event) {
      printEvent(event);
      if (event.type === "ready" || event.type === "following") reportStarted();
    },
  });
}

/** Prints the summary of a board that has been run, and returns the exit code. */
export async function conclude(
  { project, board, json, signal, deadline, only }: Watch,
  ending: Ending,
  reading = readBoard(project, board),
): Promise<number> {
  const cutShort = deadline?.aborted && !signal.aborted ? EXIT.timeout : EXIT.interrupted;
  if (!reading) return cutShort;
  // Another process may take the lock for a moment once the work is over.
  const status = await statusOf(ending === "settled" ? { ...reading, isEngineAlive: false } : reading);
  if (!json) print("");
  printStatus(status, project, { json });
  if (ending === "stopped" && status.state !== "done") return cutShort;
  if (only) return exitFor(only, status);
  // Work is left that nobody interrupted: a lead paused it, or is itself still to be continued.
  return status.state === "stopped" ? EXIT.waiting : EXIT_OF_STATE[status.state];
}

/** The rest of the plan has no say, unless it is why those that were asked for did not complete. */
function exitFor(only: readonly string[], status: BoardStatus): number {
  const tasks = everyTask(status.tasks);
  const phases = new Map(tasks.map(({ id, phase }) => [id, phase]));
  if (only.every((id) => phases.get(id) === "completed")) return EXIT.done;
  if (tasks.some(({ error }) => error)) return EXIT.failed;
  const unknown = only.find((id) => !phases.has(id) && phases.get(id.split("/")[0] ?? "") !== "blocked");
  if (unknown === undefined) return EXIT.waiting;
  console.error(`--only names "${oneLine(unknown)}", which is not an item of its fan-out.`);
  return EXIT.badInput;
}
