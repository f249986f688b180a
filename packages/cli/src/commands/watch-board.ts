import { setTimeout as sleep } from "node:timers/promises";
import { boardEvents, findBoard, type Reading, statusOf } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { eventPrinter } from "../print/events.ts";
import { printStatus } from "../print/summary.ts";
import { print, printJson } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";
import { interruption } from "../process/interrupt.ts";
import { canShowLive, showLive } from "../view/index.ts";

const JSON_POLL_MS = 500;

/** `aw status --watch`: follows a board that another process runs, until that ends. It changes nothing. */
export async function watchBoard(name: string | undefined, { json }: Flags): Promise<number> {
  const signal = interruption();
  const reading = findBoard(await projectHere(), name);
  const readAgain = () => findBoard(reading.project, reading.places.name);
  if (json) await printChanges(readAgain, signal);
  else {
    if (reading.isEngineAlive) await follow(reading, signal);
    printStatus(await statusOf(readAgain()), reading.project, {});
  }
  return signal.aborted ? EXIT.interrupted : EXIT.done;
}

async function follow(reading: Reading, signal: AbortSignal): Promise<void> {
  const since = new Date().toISOString();
  const printEvent = eventPrinter(process.stdout);
  const isLive = canShowLive();
  {
    await using _view = isLive ? showLive(reading.project, reading.places.name, 0) : undefined;
    // Without the view, the lines so far are the only account of where the board stands.
    await boardEvents(reading, true, (record) => (!isLive || record.at >= since) && printEvent(record), signal);
  }
  print("");
}

/** One line for each status that differs from the one before. */
async function printChanges(read: () => Reading, signal: AbortSignal): Promise<void> {
  for (let last = ""; !signal.aborted; await sleep(JSON_POLL_MS)) {
    const status = await statusOf(read());
    const text = JSON.stringify(status);
    if (text !== last) printJson(status);
    if (status.state !== "running") return;
    last = text;
  }
}
