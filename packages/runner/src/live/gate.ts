import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "@aw/journal";
import { removePath } from "@aw/worktree";
import { parseObject, publish, readIfThere, type Stamp, stamp } from "./files.ts";
import { liveDirOf, placesOf } from "./places.ts";

// Any process may write a run's journals, but only under its gate and while it is open. A run is closed under the same
// gate before it is sealed, and never opens again, so no write can race with the seal.

const RETRY_MS = 2;

/** How a run that is at work can be reached. */
export interface Opening extends Stamp {
  /** How a steer gets to it: as a turn of its conversation, as a file, or not at all. */
  readonly channel: "conversation" | "inbox" | "none";
  /** The job that it is an attempt at, or its task. */
  readonly job: string | null;
  readonly task: string | null;
  /** Where an interactive agent lives. */
  readonly terminal: { readonly socket: string; readonly session: string; readonly pane: string } | null;
}

export function openRun(dir: string, opening: Omit<Opening, keyof Stamp>): void {
  const places = placesOf(dir);
  const mailbox = opening.channel === "none" ? [] : [places.inbox, places.outbox];
  for (const folder of [places.live, ...mailbox]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of [places.messages, places.permissions, places.gate, places.progress]) appendFileSync(file, "");
  publish(places.opening, JSON.stringify({ ...stamp("opening"), ...opening }), places.draft);
}

/** Undefined unless the run is open. */
export const readOpening = (dir: string) => parseObject<Opening>(readIfThere(placesOf(dir).opening));

/** The folders of the runs that may be open. */
export function liveRunsIn(runsDir: string): string[] {
  const live = liveDirOf(runsDir);
  return existsSync(live) ? readdirSync(live).map((run) => join(runsDir, run)) : [];
}

/** Runs `action` under the gate. Undefined, with nothing done, if the run is not open. */
export async function whileOpen<T>(dir: string, action: (opening: Opening) => Promise<T>): Promise<T | undefined> {
  const places = placesOf(dir);
  while (existsSync(places.opening)) {
    using gate = takeGate(places.gate);
    if (!gate) await sleep(RETRY_MS);
    else {
      const opening = readOpening(dir);
      if (opening) return await action(opening);
      // The run closed meanwhile, and taking the gate may have made its folder again.
      if (!existsSync(places.opening)) removeLive(places.live);
      return undefined;
    }
  }
  return undefined;
}

/** Runs `last` under the gate, if the run is open, and shuts it for good. */
export async function shutGate(dir: string, last: () => Promise<void>): Promise<void> {
  const places = placesOf(dir);
  await whileOpen(dir, async () => {
    await last();
    rmSync(places.opening);
  });
  if (existsSync(places.live)) removeLive(places.live);
}

function takeGate(path: string) {
  try {
    return tryLock(path);
  } catch (error) {
    // Its folder went as the run closed.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

function removeLive(live: string): void {
  try {
    removePath(live);
  } catch (error) {
    // A latecomer has just made the gate again, and removes the folder itself.
    if (!["ENOTEMPTY", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}
