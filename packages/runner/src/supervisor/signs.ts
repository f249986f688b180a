import { closeSync, existsSync, openSync, readSync, statfsSync, statSync } from "node:fs";
import { freemem } from "node:os";
import { join } from "node:path";
import { Pane, type TmuxError } from "@aw/tmux";
import { readIfThere } from "../live/files.ts";
import type { Opening } from "../live/gate.ts";
import { isPaused, latestSample } from "../live/health.ts";
import { readRemediations } from "../live/incidents.ts";
import { readMessages } from "../live/messages.ts";
import { waitingPermissions } from "../live/permissions.ts";
import { placesOf } from "../live/places.ts";
import type { Signs } from "./rules.ts";

const TAIL_BYTES = 512;
/** A dialog puts its choices under its question. */
const DIALOG_LINES = 8;

/** Under the gate: reads a run's files. */
export function signsOf(dir: string, opening: Opening): Omit<Signs, "isTerminalUnreadable" | "free"> {
  const places = placesOf(dir);
  const { channel, terminal } = opening;
  // A conversation echoes a probe and a terminal repaints itself, so for those only the owner can tell progress.
  const isPlain = channel !== "conversation" && !terminal;
  const logs = isPlain ? ["output.log", "stderr.log"].map((log) => join(dir, log)) : [];
  const times = [places.progress, ...logs].map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const screen = terminal && readIfThere(places.screen)?.split("\n").slice(-DIALOG_LINES).join("\n");
  return {
    now: Date.now(),
    channel,
    progressAt: Math.floor(Math.max(...times)),
    awaitsPerson:
      channel === "conversation" && (waitingPermissions(dir).length > 0 || isPaused(opening, readMessages(dir))),
    lastLines: screen || (logs[0] ? unfinishedLine(logs[0]) : ""),
    isViewDamaged: !latestSample(dir) && existsSync(places.health),
    remediations: readRemediations(dir),
  };
}

/** A pane that has gone is no sign: its owner is about to say how it ended. */
export async function isUnreadable({ terminal }: Opening): Promise<boolean> {
  if (!terminal) return false;
  return await new Pane({ socket: terminal.socket }, terminal.pane).capture({ lines: 1 }).then(
    () => false,
    (error: TmuxError) => error.code !== "TMUX_GONE" || !existsSync(terminal.socket),
  );
}

export function freeResources(dir: string): Signs["free"] {
  const { bavail, bsize } = statfsSync(dir);
  // Elsewhere, what is reported as free leaves out caches that would be given up at once.
  return { disk: bavail * bsize, memory: process.platform === "linux" ? freemem() : Number.POSITIVE_INFINITY };
}

/** A program that waits for an answer leaves the cursor after its question. */
function unfinishedLine(log: string): string {
  const file = openSync(log, "r");
  try {
    const bytes = Buffer.alloc(TAIL_BYTES);
    const length = readSync(file, bytes, 0, TAIL_BYTES, Math.max(0, statSync(log).size - TAIL_BYTES));
    return bytes.toString("utf8", 0, length).split("\n").at(-1) ?? "";
  } finally {
    closeSync(file);
  }
}
