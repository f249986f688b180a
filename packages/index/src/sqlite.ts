import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import { IndexError } from "./errors.ts";

export type Database = Sqlite.Database;

const load = createRequire(import.meta.url);
const PATIENCE_MS = 60_000;
const RETRY_MS = 10;

/** The driver is optional and native, so it is loaded only here, where its absence can be explained. */
export function connect(file: string, options: { readonly?: boolean; timeout?: number } = {}): Database {
  try {
    const Driver: typeof Sqlite = load("better-sqlite3");
    return new Driver(file, { timeout: PATIENCE_MS, ...options });
  } catch (error) {
    if ((error as Error).name === "SqliteError") throw error;
    throw new IndexError("SQLITE_MISSING", `The index needs better-sqlite3, ${cure(error as NodeJS.ErrnoException)}`);
  }
}

function cure({ code }: NodeJS.ErrnoException): string {
  if (code === "MODULE_NOT_FOUND") {
    return "which is not installed. With Python, make and a C++ compiler at hand, install aw again with --include=optional.";
  }
  const folder = dirname(load.resolve("better-sqlite3/package.json"));
  return `which is not built for Node ${process.versions.node}. This builds it, with Python, make and a C++ compiler:\n  npm run install --prefix ${JSON.stringify(folder)}`;
}

/** Opens the database, which is made private if it is new. */
export function openDatabase(file: string): Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Closing a file drops all of this process's locks on it, those of its other connections too.
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  return connect(file);
}

/** SQLite does not wait for this lock as it does for others, so two processes that find a new database would clash. */
export async function enterWalMode(database: Database): Promise<void> {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      return void database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "SQLITE_BUSY" || waited >= PATIENCE_MS) throw error;
      await sleep(RETRY_MS);
    }
  }
}

export function removeDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}

/** Whether the file itself is at fault. SQLite takes some damaged headers for those of a newer, read-only format. */
export function isRuined(error: unknown): boolean {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return /^SQLITE_(CORRUPT|NOTADB|READONLY$)/.test(code) || message === "unsupported file format";
}
