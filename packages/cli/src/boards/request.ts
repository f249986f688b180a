import {
  type BoardStatus,
  type FoundTask,
  findBoard,
  isPlanEdited,
  PLAN_EDITED,
  type Reading,
  type Request,
  type Served,
  sendRequest,
  statusOf,
} from "@aw/engine";
import type { Flags } from "../define.ts";
import { configFrom } from "../input/plan.ts";
import { eventPrinter } from "../print/events.ts";
import { printStatus } from "../print/summary.ts";
import { interruption } from "../process/interrupt.ts";
import { userName } from "../process/user.ts";
import { lastRunnerOf } from "./fleet.ts";

export interface RequestFlags extends Flags {
  readonly board?: string;
  readonly note?: string;
}

export function warnIfEdited(reading: Reading): void {
  if (isPlanEdited(reading, configFrom())) console.error(PLAN_EDITED);
}

/** Sends a request to a board, and prints the board as it is afterwards. */
export async function request(
  { project, places }: Reading,
  asks: Request,
  { json, runRetried }: Flags & { runRetried?: boolean },
): Promise<{ served: Served; status: BoardStatus }> {
  const config = configFrom();
  const served = await sendRequest(places.name, asks, {
    project,
    config,
    connect: () => lastRunnerOf({ project, config, board: places.name }),
    by: userName(),
    signal: interruption(),
    onEvent: eventPrinter(json ? process.stderr : process.stdout),
    runRetried,
  });
  const status = await statusOf(findBoard(project, places.name));
  printStatus(status, project, { json });
  return { served, status };
}

/** Has a board take up the review of one of its tasks. That starts no agent. */
export async function tellOfReview({ reading, name }: FoundTask, { json }: Flags): Promise<void> {
  const { project, places } = reading;
  const options = { project, config: configFrom(), by: userName(), signal: interruption() };
  await sendRequest(places.name, { action: "reviewed", task: name }, options);
  if (!json) printStatus(await statusOf(findBoard(project, places.name)), project, { json });
}
