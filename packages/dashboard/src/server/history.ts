import type { Project } from "@aw/engine";
import { RunIndex } from "@aw/index";
import * as z from "zod";

const MOST_ROWS = 200;
const DAY_MS = 86_400_000;

export const historyFilters = z.object({
  /** Words, each of which must be in a run's id, board, task, agent, model, ticket or error code. */
  q: z.string().max(500).default(""),
  state: z.enum(["", "passed", "failed", "interrupted", "open", "damaged"]).default(""),
  days: z.coerce.number().int().min(1).max(3650).default(30),
  /** The reader's minutes east of UTC, so that a day is their day. */
  zone: z.coerce.number().int().min(-1440).max(1440).default(0),
});

export interface Totals {
  readonly runs: number;
  readonly passed: number;
  readonly failed: number;
  readonly cost_usd: number | null;
}

export interface PastRun {
  readonly run: string;
  readonly state: string;
  readonly board: string | null;
  readonly task: string | null;
  readonly agent: string | null;
  readonly error_code: string | null;
  readonly started_at: string;
  readonly duration_ms: number | null;
  readonly cost_usd: number | null;
}

export interface AgentTotals extends Totals {
  readonly agent: string | null;
  readonly model: string | null;
  readonly first_try_pass_rate: number | null;
  readonly median_duration_ms: number | null;
}

const TOTALS = `count(*) AS runs, sum(state = 'passed') AS passed, sum(state = 'failed') AS failed,
  round(sum(cost_usd), 8) AS cost_usd`;
const TEXT = "format('%s %s %s %s %s %s %s', run, board, task, agent, model, ticket, error_code)";

/** The runs on this machine that match, and their totals by hour or day and by agent. */
export async function historyOf({ stateDir }: Project, { q, state, days, zone }: z.infer<typeof historyFilters>) {
  const words = q.split(/\s+/).filter(Boolean);
  const tests = ["started_at >= ?", "? IN ('', state)", ...words.map(() => `instr(lower(${TEXT}), lower(?))`)];
  const values = [new Date(Date.now() - days * DAY_MS).toISOString(), state, ...words];
  const found = `(SELECT * FROM (SELECT performance.*, error_code, first_try_passed FROM performance JOIN runs USING (source))
    WHERE ${tests.join(" AND ")})`;
  const index = new RunIndex(stateDir);
  async function select<Row>(columns: string, tail: string) {
    const { rows, freshness } = await index.sql(`SELECT ${columns} FROM ${found} ${tail}`, ...values);
    return { rows: rows as Row[], freshness };
  }

  const step = days <= 2 ? DAY_MS / 24 : DAY_MS;
  const shift = zone * 60_000;
  const bucket = `(unixepoch(started_at) * 1000 + ${shift}) / ${step} * ${step} - ${shift}`;
  const periods = await select<Totals & { at: number }>(`${bucket} AS at, ${TOTALS}`, "GROUP BY at ORDER BY at");
  const agents = await select<AgentTotals>(
    `agent, model, ${TOTALS}, median(duration_ms) AS median_duration_ms,
    avg(first_try_passed) AS first_try_pass_rate`,
    "WHERE state != 'open' GROUP BY agent, model ORDER BY runs DESC, agent, model",
  );
  const runs = await select<PastRun>(
    "run, state, board, task, agent, error_code, started_at, duration_ms, cost_usd",
    `ORDER BY started_at DESC, run DESC LIMIT ${MOST_ROWS}`,
  );
  return { step, periods: periods.rows, agents: agents.rows, runs: runs.rows, freshness: runs.freshness };
}
