import { existsSync, statfsSync, statSync } from "node:fs";
import { freemem } from "node:os";
import { Pane, type TmuxError } from "@aw/tmux";
import { readIfThere } from "../live/files.ts";
import type { Opening } from "../live/gate.ts";
import { isPaused, latestSample } from "../live/health.ts";
import { readRemediations } from "../live/incidents.ts";
import { readMessages } from "../live/messages.ts";
import { waitingPermissions } from "../live/permissions.ts";
import { placesOf } from "../live/places.ts";
import { printedAt, unfinishedLine } from "./output.ts";
import type { Signs } from "./rules.ts";

/** A dialog puts its choices under its question. */
const DIALOG_LINES = 8;

/** Under the gate: reads a run's files. */
export function signsOf(dir: string, opening: Opening): Omit<Signs, "isTerminalUnreadable" | "free"> {
  const places = placesOf(dir);
  const { channel, terminal } = opening;
  // A conversation echoes a probe and a terminal repaints itself, so for those only the owner can tell progress.
  const isPlain = channel !== "conversation" && !terminal;
  const notedAt = statSync(places.progress, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const screen = terminal && readIfThere(places.screen)?.split("\n").slice(-DIALOG_LINES).join("\n");
  return {
    now: Date.now(),
    channel,
    progressAt: Math.floor(Math.max(notedAt, isPlain ? printedAt(dir) : 0)),
    awaitsPerson:
      channel === "conversation" && (waitingPermissions(dir).length > 0 || isPaused(opening, readMessages(dir))),
    lastLines: screen || (isPlain ? unfinishedLine(dir) : ""),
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
