import type { Database } from "./sqlite.ts";
import type { Value } from "./value.ts";

/** Every row also has `source`, the folder that it came from, and `receipt_sha256`, which is null until that is sealed. */
const COLUMNS = {
  sources: ["is_open"],
  runs: [
    "run",
    "kind",
    "state",
    "board",
    "task",
    "job",
    "ticket",
    "tier",
    "agent",
    "model",
    "attempt",
    "retry_of",
    "first_try_passed",
    "sandbox",
    "started_by",
    "started_at",
    "ended_at",
    "duration_ms",
    "error_code",
    "base",
    "revision",
    "changed_files",
    "checks",
    "checks_passed",
    "completion",
    "review",
    "reviewer",
    "session_id",
    "session_usd",
    "session_input_tokens",
    "session_output_tokens",
  ],
  incidents: ["run", "line", "at", "kind", "severity"],
  permissions: ["run", "line", "at", "request", "tool", "decision", "decided_by"],
  boards: [
    "board",
    "repository",
    "id",
    "opened_at",
    "sealed_at",
    "base",
    "tip",
    "tasks",
    "completed",
    "failed",
    "attempts",
  ],
  tasks: ["board", "task", "state", "attempts", "run", "revision"],
  errors: ["file", "problem"],
} as const;

export type Table = keyof typeof COLUMNS;

const TABLES = Object.keys(COLUMNS) as Table[];

/** A cell that is left out is null. */
export type Row<T extends Table> = { [Column in (typeof COLUMNS)[T][number]]?: Value | undefined };

/** All that the index knows of one run or board. With no rows in `sources`, it is gone. */
export interface Projection {
  readonly source: string;
  readonly sha256: string | null;
  readonly rows: { readonly [T in Table]?: readonly Row<T>[] };
}

/** How far the index has got. */
export interface Cursor {
  /** Differs after every write, so that a writer can tell whether another got in first. */
  readonly generation: string;
  /** The ids of the keys that were trusted. */
  readonly keys: string;
  readonly changes_read: number;
  /** Of the runs' folder when it was last listed. Null if that must be done again. */
  readonly runs_stamp: string | null;
  readonly synced_at: string;
}

/** An agent reports totals for its whole conversation, which a resumed run shares with those before it. */
const ownShare = (total: string) => `${total} - coalesce((SELECT max(earlier.${total}) FROM runs earlier
  WHERE earlier.session_id = runs.session_id AND earlier.started_at < runs.started_at), 0)`;

const LAYOUT = [
  "CREATE TABLE cursor (schema DEFAULT 'aw/index/v1', generation, keys, changes_read, runs_stamp, synced_at)",
  ...TABLES.flatMap((table) => [
    `CREATE TABLE ${table} (${COLUMNS[table].join(", ")}, source, receipt_sha256)`,
    `CREATE INDEX ${table}_by_source ON ${table} (source)`,
  ]),
  "CREATE INDEX open_sources ON sources (source) WHERE is_open",
  "CREATE INDEX runs_by_start ON runs (started_at, run)",
  "CREATE INDEX runs_by_session ON runs (session_id) WHERE session_id IS NOT NULL",
  `CREATE VIEW performance AS SELECT run, state, board, task, ticket, tier, agent, model, attempt, started_at, duration_ms,
  round(${ownShare("session_usd")}, 8) AS cost_usd,
  ${ownShare("session_input_tokens")} AS input_tokens,
  ${ownShare("session_output_tokens")} AS output_tokens,
  source, receipt_sha256 FROM runs WHERE kind IN ('task', 'job')`,
];

/** Undefined if the database is new, or is not laid out as this version does it. */
export function readCursor(database: Database): Cursor | undefined {
  const layout = database.prepare("SELECT sql FROM sqlite_schema ORDER BY rowid").pluck().all();
  return layout.join() === LAYOUT.join() ? database.prepare<[], Cursor>("SELECT * FROM cursor").get() : undefined;
}

export function writeCursor(database: Database, cursor: Cursor): void {
  const columns = Object.keys(cursor);
  database.exec("DELETE FROM cursor");
  database.prepare(`INSERT INTO cursor (${columns}) VALUES (${columns.map((name) => `@${name}`)})`).run(cursor);
}

/** Leaves the database with empty tables and nothing else. */
export function layOut(database: Database): void {
  const query = `SELECT format('DROP %s "%w"', type, name) FROM sqlite_schema WHERE type IN ('table', 'view')`;
  database.exec([...database.prepare(query).pluck().all(), ...LAYOUT].join(";\n"));
}

function cellsOf(table: Table, { source, sha256, rows }: Projection): Value[][] {
  const own: readonly Record<string, Value | undefined>[] = rows[table] ?? [];
  return own.map((row) => [...COLUMNS[table].map((column) => row[column] ?? null), source, sha256]);
}

/** Puts each projection in the place of its source's rows. An `isEmpty` database has none to remove. */
export function writeRows(database: Database, projections: readonly Projection[], isEmpty: boolean): void {
  for (const table of TABLES) {
    const remove = database.prepare(`DELETE FROM ${table} WHERE source = ?`);
    const insert = database.prepare(`INSERT INTO ${table} VALUES (${"?, ".repeat(COLUMNS[table].length + 1)}?)`);
    for (const projection of projections) {
      if (!isEmpty) remove.run(projection.source);
      // The driver binds every number as a real, which SQL would then divide and print as one.
      for (const cells of cellsOf(table, projection))
        insert.run(cells.map((cell) => (Number.isSafeInteger(cell) ? BigInt(cell as number) : cell)));
    }
  }
}

/** Returns a test of whether the database has exactly a projection's rows. */
export function rowMatcher(database: Database): (projection: Projection) => boolean {
  const selects = TABLES.map(
    (table) => [table, database.prepare(`SELECT * FROM ${table} WHERE source = ? ORDER BY rowid`).raw()] as const,
  );
  return (projection) =>
    selects.every(
      ([table, select]) => JSON.stringify(select.all(projection.source)) === JSON.stringify(cellsOf(table, projection)),
    );
}
