import { IndexError } from "./errors.ts";
import type { Value } from "./value.ts";

/** Each must match exactly, but for `since`, the earliest time, and `limit`, the most rows. */
export interface Filters {
  readonly run?: string;
  readonly state?: string;
  readonly kind?: string;
  readonly board?: string;
  readonly task?: string;
  readonly agent?: string;
  readonly model?: string;
  readonly ticket?: string;
  readonly tier?: string;
  readonly since?: Date;
  readonly limit?: number;
}

interface Query {
  readonly select: string;
  readonly filters: readonly (keyof Filters)[];
  /** The values that `state` and `kind` can have, where those are few and fixed. */
  readonly choices?: Readonly<Record<string, readonly string[]>>;
  /** The column that `since` applies to. */
  readonly time?: string;
  readonly tail: string;
}

const OF_RUNS = ["run", "board", "task", "agent", "model", "ticket", "tier"] as const;
const NEWEST_RUN = { time: "started_at", tail: "ORDER BY started_at DESC, run DESC" };

const RUN_CHOICES = { state: ["open", "passed", "failed", "interrupted", "damaged"], kind: ["task", "job", "recheck"] };
const TASK_CHOICES = { state: ["blocked", "pending", "running", "verifying", "completed", "failed", "passed_over"] };

const eventsOf = (table: string, ...filters: (keyof Filters)[]): Query => ({
  select: `SELECT * FROM (SELECT ${table}.*, board, task, agent, model, ticket, tier FROM ${table} JOIN runs USING (source))`,
  filters: [...OF_RUNS, ...filters],
  time: "at",
  tail: "ORDER BY at DESC, run DESC, line DESC",
});

const DEFINITIONS = {
  runs: { select: "SELECT * FROM runs", filters: [...OF_RUNS, "state", "kind"], choices: RUN_CHOICES, ...NEWEST_RUN },
  incidents: eventsOf("incidents", "kind"),
  permissions: eventsOf("permissions"),
  performance: {
    select: "SELECT * FROM performance",
    filters: [...OF_RUNS, "state"],
    choices: RUN_CHOICES,
    ...NEWEST_RUN,
  },
  boards: {
    select: "SELECT * FROM boards",
    filters: ["board"],
    time: "sealed_at",
    tail: "ORDER BY sealed_at DESC, source",
  },
  tasks: {
    select: "SELECT * FROM tasks",
    filters: ["board", "task", "state", "run"],
    choices: TASK_CHOICES,
    tail: "ORDER BY source, rowid",
  },
  errors: { select: "SELECT * FROM errors", filters: [], tail: "ORDER BY file" },
  stats: {
    select: `SELECT agent, model, count(*) AS runs, sum(state = 'passed') AS passed,
      count(first_try_passed) AS first_tries, avg(first_try_passed) AS first_try_pass_rate,
      round(sum(cost_usd), 8) AS cost_usd, count(*) - count(cost_usd) AS runs_without_cost,
      median(duration_ms) AS median_duration_ms, sum(duration_ms) AS total_duration_ms
      FROM (SELECT performance.*, first_try_passed FROM performance JOIN runs USING (source) WHERE runs.state != 'open')`,
    filters: OF_RUNS,
    time: "started_at",
    tail: "GROUP BY agent, model ORDER BY runs DESC, agent, model",
  },
} satisfies Record<string, Query>;

export type QueryName = keyof typeof DEFINITIONS;

/** The questions that the index answers by name. */
export const QUERIES = Object.keys(DEFINITIONS) as QueryName[];

/** Values are only ever bound, never part of the text. */
export function compile(name: QueryName, { since, limit = -1, ...exact }: Filters): { sql: string; values: Value[] } {
  if (!QUERIES.includes(name))
    throw new IndexError("INVALID_QUERY", `There is no query "${name}". Choose one of: ${QUERIES.join(", ")}.`);
  const { select, filters, choices, time, tail }: Query = DEFINITIONS[name];
  const given = Object.entries({ ...exact, since: since?.toISOString() }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const offered: string[] = [...filters, ...(time ? ["since"] : [])];
  const unknown = given.find(([filter]) => !offered.includes(filter));
  if (unknown) {
    const cure = offered.length > 0 ? `They can be by: ${offered.join(", ")}.` : "They take no filter.";
    throw new IndexError("INVALID_QUERY", `The ${name} cannot be filtered by ${unknown[0]}. ${cure}`);
  }
  for (const [filter, value] of given) {
    const known = choices?.[filter];
    if (known && !known.includes(value))
      throw new IndexError("INVALID_QUERY", `There is no ${filter} "${value}". Choose one of: ${known.join(", ")}.`);
  }
  const tests = given.map(([filter]) => (filter === "since" ? `${time} >= ?` : `${filter} = ?`));
  return {
    sql: `${select} WHERE ${tests.join(" AND ") || "true"} ${tail} LIMIT ?`,
    values: [...given.map(([, value]) => value), limit],
  };
}
