import { appendFileSync, closeSync, openSync, readSync, statSync } from "node:fs";
import type { Store } from "./layout.ts";

/** A run was sealed or reviewed, or a board was sealed. A board goes by its folder, relative to `store.boards`. */
export interface Change {
  readonly kind: "run" | "board";
  readonly id: string;
}

const SCHEMA = "aw/change/v1";
const LINE = /\{"schema":"aw\/change\/v1","kind":"(?:run|board)","id":"(?:[^"\\\n]|\\["\\])*"\}\n/g;

/** Tells indexes what to read again. It is a hint and no evidence, so it takes one write with no lock and no sync. */
export function noteChange(store: Store, { kind, id }: Change): void {
  appendFileSync(store.changes, `${JSON.stringify({ schema: SCHEMA, kind, id })}\n`);
}

/** The changes from byte `from` on, and where to go on from. Undefined if the journal is no longer that long. */
export function readChanges(store: Store, from: number): { changes: Change[]; next: number } | undefined {
  const size = statSync(store.changes, { throwIfNoEntry: false })?.size ?? 0;
  if (size <= from) return size === from ? { changes: [], next: from } : undefined;
  const bytes = Buffer.alloc(size - from);
  const file = openSync(store.changes, "r");
  try {
    readSync(file, bytes, { position: from });
  } finally {
    closeSync(file);
  }
  const whole = bytes.lastIndexOf("\n") + 1;
  // Picking out the sound lines keeps one that a crash tore from hiding the next.
  const lines = bytes.toString("utf8", 0, whole).match(LINE) ?? [];
  return { changes: lines.map((line) => JSON.parse(line)), next: from + whole };
}
