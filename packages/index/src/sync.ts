import { randomUUID } from "node:crypto";
import type { PublicKey, Store } from "@aw/evidence/store";
import { backlogOf } from "./backlog.ts";
import type { Database } from "./sqlite.ts";
import { layOut, type Projection, readCursor, writeCursor, writeRows } from "./tables.ts";

// While one run's signature is checked in the thread pool, others are read.
const READERS = 32;

/** An open database and the evidence that it reflects. */
export interface Scope {
  readonly database: Database;
  readonly store: Store;
  readonly trusted: readonly PublicKey[];
}

/**
 * Reads the backlog and the sources in `also`, or with `anew` everything, and returns how many it read. Reading holds
 * no lock. The rows go in as one transaction, and if another process has written meanwhile, it begins again.
 */
export async function catchUp(
  scope: Scope,
  { anew = false, also = [] }: { anew?: boolean; also?: readonly string[] } = {},
): Promise<number> {
  const { database, store, trusted } = scope;
  for (;;) {
    const { cursor, isFromScratch, changed, open, next } = database.transaction(() =>
      backlogOf(database, store, trusted, { anew }),
    )();
    const sources = new Set([...changed, ...open, ...also]);
    const hasMoved = next.changes_read !== cursor?.changes_read || next.runs_stamp !== cursor.runs_stamp;
    if (sources.size === 0 && !isFromScratch && !hasMoved) return 0;

    const projections = await projectAll(scope, sources);
    const write = database.transaction(() => {
      // What starts from scratch owes nothing to the rows that are there, and carries a cursor of its own.
      if (!isFromScratch && readCursor(database)?.generation !== cursor?.generation) return false;
      if (isFromScratch) layOut(database);
      writeRows(database, projections, isFromScratch);
      writeCursor(database, { ...next, generation: randomUUID(), synced_at: new Date().toISOString() });
      return true;
    });
    if (write.immediate()) return sources.size;
  }
}

async function projectAll({ store, trusted }: Scope, sources: ReadonlySet<string>): Promise<Projection[]> {
  if (sources.size === 0) return [];
  // The schemas take longer to load than a query takes to answer.
  const { project } = await import("./project/source.ts");
  const projections: Projection[] = [];
  const queue = sources.values();
  async function drain(): Promise<void> {
    for (const source of queue) projections.push(await project(store, source, trusted));
  }
  await Promise.all(Array.from({ length: READERS }, drain));
  // The order in which they finish must not show in the rows.
  return projections.sort((a, b) => (a.source < b.source ? -1 : 1));
}
