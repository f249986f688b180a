import type { Answer, Freshness, QueryName, Value } from "@aw/index";
import { markdownTable } from "markdown-table";
import type { Flags } from "../define.ts";
import { formatOf } from "./formats.ts";
import { oneLine, paint, plain, print, printJson } from "./terminal.ts";
import { count, dollars, duration, short } from "./words.ts";

export interface RowFlags extends Flags {
  readonly format?: string;
}

export const rowFormatOf = (flags: RowFlags) => formatOf(["text", "json", "csv"], flags);

/** The columns that fit a terminal. JSON and CSV have them all. */
const SHOWN: Record<QueryName, string[]> = {
  runs: ["run", "kind", "state", "board", "task", "agent", "attempt", "duration_ms", "error_code", "review"],
  incidents: ["at", "run", "task", "kind", "severity"],
  permissions: ["at", "run", "task", "tool", "decision", "decided_by"],
  performance: ["run", "task", "agent", "model", "duration_ms", "cost_usd", "input_tokens", "output_tokens"],
  boards: ["board", "repository", "sealed_at", "tasks", "completed", "failed", "attempts", "tip"],
  tasks: ["board", "task", "state", "attempts", "run", "revision"],
  errors: ["file", "problem"],
  stats: ["agent", "model", "runs", "first_try_pass_rate", "cost_usd", "median_duration_ms", "total_duration_ms"],
};

/** A cell of a named query, as a person would write it. */
function readable(column: string, value: Value): Value {
  if (typeof value === "string") return ["tip", "revision"].includes(column) ? short(value) : value;
  if (value === null) return null;
  if (column.endsWith("_ms")) return duration(value);
  if (column.endsWith("_usd")) return dollars(value);
  return column.endsWith("_rate") ? `${Math.round(value * 100)}%` : value;
}

/** An agent that never names a cost is plain to see in the table. One that only sometimes does is not. */
function unpricedLine(stats: Answer["rows"]): string[] {
  const priced = new Set(stats.flatMap(({ agent, cost_usd }) => (cost_usd === null ? [] : [agent])));
  const runs = stats.reduce((sum, row) => sum + (priced.has(row.agent) ? Number(row.runs_without_cost) : 0), 0);
  return runs > 0 ? [`The costs leave out ${count(runs, "run")} that did not report.`] : [];
}

export function freshnessLine({ state, unread, damaged }: Freshness): string {
  return {
    current: paint("dim", "The index is current."),
    stale: `The index is ${paint("yellow", "stale")} by ${count(unread, "folder")}. The next query catches up.`,
    incomplete: `The index is ${paint("red", "incomplete")}: it has ${count(damaged, "damaged folder")}. "aw index query errors" says more.`,
  }[state];
}

/** Prints an answer and its freshness. A table shows `most` rows, and says if there are more. */
export async function printRows(
  answer: Answer,
  flags: RowFlags,
  { name, most }: { name?: QueryName; most?: number } = {},
): Promise<void> {
  const { columns, rows, freshness } = answer;
  const format = rowFormatOf(flags);
  if (format === "json") return printJson(answer);
  if (format === "csv") {
    const { stringify } = await import("csv-stringify/sync");
    const cells = rows.map((row) => columns.map((column) => row[column]));
    process.stdout.write(stringify([columns, ...cells], { escape_formulas: true, cast: { string: plain } }));
    return console.error(plain(freshnessLine(freshness)));
  }
  const shown = name ? SHOWN[name] : columns;
  const heading = shown.map((column) => oneLine(name ? column.replace(/_(ms|usd)$/, "").replaceAll("_", " ") : column));
  const cell = (column: string, value: Value = null) => oneLine(String((name ? readable(column, value) : value) ?? ""));
  const body = rows.slice(0, most).map((row) => shown.map((column) => cell(column, row[column])));
  const table = markdownTable([heading, ...body], { delimiterStart: false, delimiterEnd: false });
  const more = body.length < rows.length ? [`These are the first ${body.length}. --limit shows more.`] : [];
  if (name === "stats") more.push(...unpricedLine(rows));
  print(rows.length > 0 ? table : "Nothing matches.", ...more, freshnessLine(freshness));
}
