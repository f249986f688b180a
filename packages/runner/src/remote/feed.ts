import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readJournal } from "@aw/journal";
import { readBytes, readIfThere } from "../live/files.ts";
import { type Opening, readOpening } from "../live/gate.ts";
import { type Message, readMessages } from "../live/messages.ts";
import type { Permission } from "../live/permissions.ts";
import { placesOf } from "../live/places.ts";

/** Of each file, in one update. A log that grows faster is caught up with when the run ends. */
const MOST_BYTES = 2 ** 20;

/** The files that only the run's owner writes, and only at their ends. */
export const GROWING = /^([\w-]+\.log|(events|incidents|remediation|health)\.jsonl|worker\.json)$/;

/** Files of an open run that are replaced whole. */
export const VIEWS = ["status", "activity"] as const;

/** What has happened in a run since the last update. */
export interface LiveUpdate {
  readonly growth: readonly { readonly file: string; readonly offset: number; readonly base64: string }[];
  readonly messages: readonly Message[];
  readonly permissions: readonly Permission[];
  /** Null unless the run is open. */
  readonly opening: Opening | null;
  readonly views: Partial<Record<(typeof VIEWS)[number], string>>;
}

/** Reads a run at work as a series of updates, from which a `Mirror` on another machine follows it. */
export class Feed {
  readonly #offsets = new Map<string, number>();
  readonly #told = { messages: 0, permissions: 0, state: "" };

  constructor(private readonly dir: string) {}

  /** Undefined if nothing is new, unless one `isDue` anyway. */
  next(isDue = false): LiveUpdate | undefined {
    const places = placesOf(this.dir);
    // Before the opening: a run whose agent has started and that is not open is taken to be past steering.
    const growth = readdirSync(this.dir).flatMap((file) => (GROWING.test(file) ? this.#grown(file) : []));
    const opening = readOpening(this.dir) ?? null;
    const messages = readMessages(this.dir).slice(this.#told.messages);
    const permissions = readJournal<Permission>(places.permissions).slice(this.#told.permissions);
    const views = Object.fromEntries(VIEWS.map((view) => [view, readIfThere(places[view])]));
    const state = JSON.stringify([opening, views]);
    const isNews = growth.length + messages.length + permissions.length > 0 || state !== this.#told.state;
    if (!isNews && !isDue) return undefined;
    this.#told.messages += messages.length;
    this.#told.permissions += permissions.length;
    this.#told.state = state;
    return { growth, messages, permissions, opening, views };
  }

  #grown(file: string): LiveUpdate["growth"] {
    const [path, offset] = [join(this.dir, file), this.#offsets.get(file) ?? 0];
    const size = existsSync(path) ? statSync(path).size : 0;
    if (size <= offset) return [];
    const bytes = readBytes(path, offset, Math.min(size, offset + MOST_BYTES));
    this.#offsets.set(file, offset + bytes.length);
    return [{ file, offset, base64: bytes.toString("base64") }];
  }
}
