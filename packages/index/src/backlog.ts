import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { boardsIn, foldersIn, type PublicKey, readChanges, type Store } from "@aw/evidence/store";
import type { Database } from "./sqlite.ts";
import { type Cursor, readCursor } from "./tables.ts";

// A folder that changed this recently may change again within one tick of the file system's clock.
const SETTLING_MS = 2000;
const SOURCE = /^(runs\/[^/.][^/]*|boards\/[^/.][^/]*\/[^/.][^/]*)$/;

/** What the index has yet to read. */
export interface Backlog {
  /** Undefined if there is no usable index yet. */
  readonly cursor: Cursor | undefined;
  /** Nothing that the database holds can be kept. */
  readonly isFromScratch: boolean;
  /** Folders of the store that are known to have changed. */
  readonly changed: Set<string>;
  /** Runs that are still going, and so may have. */
  readonly open: string[];
  readonly next: Pick<Cursor, "keys" | "changes_read" | "runs_stamp">;
}

const isSealed = (store: Store, source: string) => existsSync(join(store.dir, source, "receipt.json"));

/** Every run and sealed board, by its folder in the store. */
export const allSources = (store: Store): string[] => [
  ...foldersIn(store.runs).map((run) => `runs/${run}`),
  ...boardsIn(store)
    .map((board) => `boards/${board}`)
    .filter((source) => isSealed(store, source)),
];

/**
 * Finds the backlog without opening a run. The journal of changes names what was sealed or reviewed. Folders also come
 * and go with no word there, so the names are compared whenever the folder of runs has changed.
 */
export function backlogOf(
  database: Database,
  store: Store,
  trusted: readonly PublicKey[],
  { anew = false } = {},
): Backlog {
  const cursor = readCursor(database);
  const keys = trusted
    .map(({ id }) => id)
    .sort()
    .join();
  const runs_stamp = stampOf(store.runs);
  const news = cursor?.keys === keys && !anew ? readChanges(store, cursor.changes_read) : undefined;
  if (!news) {
    const next = { keys, runs_stamp, changes_read: readChanges(store, 0)?.next ?? 0 };
    return { cursor, isFromScratch: true, changed: new Set(allSources(store)), open: [], next };
  }

  const known = (where: string) =>
    database.prepare<[], string>(`SELECT source FROM sources WHERE ${where}`).pluck().all();
  const open = known("is_open");
  const changed = new Set([
    ...news.changes.map(({ kind, id }) => `${kind}s/${id}`).filter((source) => SOURCE.test(source)),
    ...open.filter((source) => isSealed(store, source)),
    ...known("source GLOB 'boards/*'").filter((source) => !isSealed(store, source)),
    ...(runs_stamp !== null && runs_stamp === cursor?.runs_stamp ? [] : inOneOnly(known("true"), allSources(store))),
  ]);
  return { cursor, isFromScratch: false, changed, open, next: { keys, runs_stamp, changes_read: news.next } };
}

function stampOf(dir: string): string | null {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats) return "absent";
  return Date.now() - stats.mtimeMs < SETTLING_MS ? null : `${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

function inOneOnly(known: readonly string[], present: readonly string[]): string[] {
  const left = new Set(known);
  const added = present.filter((source) => !left.delete(source));
  return [...added, ...left];
}
