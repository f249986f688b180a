// What the Markdown and the HTML say, as plain text. Each format escapes it in its own way.
import { dollars as inDollars } from "@aw/engine/display";
import { groupBy } from "../group-by.ts";
import type { TrialResult } from "../result.ts";
import { type Comparison, isScored } from "../statistics/compare.ts";
import type { ArmSummary, Report } from "./report.ts";

export interface Table {
  readonly title: string;
  readonly heading: readonly string[];
  readonly rows: readonly (readonly string[])[];
  readonly note?: string;
}

const NONE = "–";

/** Resampling fewer gives an interval that looks far surer than it is. No winner can come of so few either. */
const FEWEST_TASKS = 6;

/** One line, with nothing in it that a terminal would act on or that would reorder what follows. */
export const oneLine = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd")
    .trim();

export const percent = (share: number | null | undefined): string =>
  share === null || share === undefined ? NONE : `${Number((share * 100).toFixed(1))}%`;

export const dollars = (usd: number | null): string => (usd === null ? NONE : inDollars(usd));

const points = (share: number) => `${share > 0 ? "+" : ""}${Number((share * 100).toFixed(1))}`;

const numeral = (count: number | undefined) => count?.toLocaleString("en") ?? NONE;

export function headlineOf({ winner, comparisons }: Report): string {
  const [only, ...others] = comparisons;
  if (!only) return "There is one arm, so nothing is compared.";
  if (others.length > 0) return winner ? `${winner} beats every other arm.` : "No winner: no arm beats every other.";
  return winner ? `${winner} wins: ${only.reason}.` : `No winner: ${only.reason}.`;
}

/** The arms' results and costs, and the comparisons. */
export function summaryTables({ arms, comparisons, method }: Report): Table[] {
  const ks = [...new Set(arms.flatMap(({ pass_at_k }) => Object.keys(pass_at_k).map(Number)))].filter((k) => k > 1);
  const hasCost = arms.some(
    ({ cost, tokens }) => tokens ?? cost.billed_usd ?? (cost.estimated_usd || cost.unknown_runs),
  );
  const results: Table = {
    title: "Arms",
    heading: [
      "Arm",
      "Passed",
      "Pass rate",
      "95% interval",
      ...ks.map((k) => `pass@${k}`),
      "Points",
      "Invalid",
      "Median time",
    ],
    rows: arms.map((arm) => resultRow(arm, ks)),
  };
  const costs: Table = {
    title: "Cost",
    heading: [
      "Arm",
      "Billed",
      "Estimated",
      "Unknown",
      "Per solved task",
      "Further runs",
      "Input",
      "Output",
      "Cache read",
      "Cache write",
    ],
    rows: hasCost ? arms.map(costRow) : [],
  };
  const compared: Table = {
    title: "Comparisons",
    heading: ["Arms", "Pairs", "Tasks", "Difference", `${percent(comparisons[0]?.confidence)} interval`, "p", "Winner"],
    rows: comparisons.map(comparisonRow),
    note: `Differences are in points of pass rate. The intervals are from ${numeral(method.resamples)} resamples of the tasks, with seed ${method.seed}.`,
  };
  return [results, costs, compared].filter(({ rows }) => rows.length > 0);
}

function resultRow(summary: ArmSummary, ks: readonly number[]): string[] {
  const {
    arm,
    passed,
    failed,
    invalid,
    pass_rate,
    interval,
    pass_at_k,
    points_share,
    median_duration_ms: ms,
  } = summary;
  return [
    arm,
    `${passed} of ${passed + failed}`,
    percent(pass_rate),
    interval ? `${percent(interval.low)} to ${percent(interval.high)}` : NONE,
    ...ks.map((k) => percent(pass_at_k[k])),
    percent(points_share),
    String(invalid),
    ms === null ? NONE : `${(ms / 1000).toFixed(1)} s`,
  ];
}

function costRow({ arm, cost, cost_per_solved: each, further_runs, tokens }: ArmSummary): string[] {
  const parts = Object.entries({ billed: each?.billed_usd, estimated: each?.estimated_usd });
  const perSolved = parts.flatMap(([kind, usd]) => (typeof usd === "number" ? `${dollars(usd)} ${kind}` : []));
  return [
    arm,
    dollars(cost.billed_usd),
    dollars(cost.estimated_usd),
    cost.unknown_runs > 0 ? `${cost.unknown_runs} run${cost.unknown_runs === 1 ? "" : "s"}` : NONE,
    perSolved.join(" and ") || NONE,
    ...[further_runs, tokens?.input, tokens?.output, tokens?.cache_read, tokens?.cache_write].map(numeral),
  ];
}

function comparisonRow({ arms, pairs, tasks, difference, interval, p_value, winner, reason }: Comparison): string[] {
  return [
    arms.join(" against "),
    numeral(pairs),
    numeral(tasks),
    difference === null ? NONE : points(difference),
    interval && tasks >= FEWEST_TASKS ? `${points(interval.low)} to ${points(interval.high)}` : "too few tasks",
    p_value === null ? NONE : p_value < 0.001 ? "under 0.001" : p_value.toFixed(3),
    winner ?? `none: ${reason}`,
  ];
}

/** Each task's passes by arm, and what went wrong in each trial that did not pass. */
export function detailTables({ arms, trials }: Report): Table[] {
  function passes(own: readonly TrialResult[]): string {
    const scored = own.filter(isScored);
    return scored.length > 0
      ? `${scored.filter(({ verdict }) => verdict === "pass").length} of ${scored.length}`
      : NONE;
  }
  const byTask = [...groupBy(trials, ({ task }) => task)];
  const tasks: Table = {
    title: "Tasks",
    heading: ["Task", ...arms.map(({ arm }) => arm)],
    rows: byTask.map(([task, own]) => [
      task,
      ...arms.map(({ arm }) => passes(own.filter((trial) => trial.arm === arm))),
    ]),
  };
  const findings: Table = {
    title: "Findings",
    heading: ["Trial", "Run", "Scorer", "Verdict", "Detail"],
    rows: trials.flatMap(({ task, arm, repetition, run, scores }) =>
      scores
        .filter(({ verdict }) => verdict !== "pass")
        .map(({ scorer, verdict, detail }) => [`${task}:${arm}:${repetition}`, run ?? NONE, scorer, verdict, detail]),
    ),
  };
  return [tasks, findings].filter(({ rows }) => rows.length > 0);
}
