import { type Account, addAccounts } from "../accounting.ts";
import { groupBy } from "../group-by.ts";
import type { TrialResult } from "../result.ts";
import { some } from "../scoring/finding.ts";
import { type CompareOptions, type Comparison, compareAll, isScored } from "../statistics/compare.ts";
import { type Interval, mean, passAtK, sum, wilson } from "../statistics/rates.ts";
import { DEFAULT_RESAMPLING } from "../statistics/resampling.ts";

export const REPORT_SCHEMA = "aw/eval-report/v1";

/** One arm over all of its trials. */
export interface ArmSummary extends Account {
  readonly arm: string;
  readonly passed: number;
  readonly failed: number;
  readonly invalid: number;
  readonly pending: number;
  /** Of the trials that passed or failed. Null with none. */
  readonly pass_rate: number | null;
  readonly interval: Interval | null;
  /** By k, as far as every task has that many scored trials. */
  readonly pass_at_k: Readonly<Record<number, number>>;
  /** The share of the points that its scored trials earned. */
  readonly points_share: number | null;
  /** Attempts beyond each trial's first. For a plan, all of its runs but one. */
  readonly further_runs: number;
  /** All that it cost, failures included, for each trial that passed. Null if none did, or some cost is unknown. */
  readonly cost_per_solved: Pick<Account["cost"], "billed_usd" | "estimated_usd"> | null;
  readonly median_duration_ms: number | null;
  readonly models: readonly string[];
}

export interface Report {
  readonly schema: typeof REPORT_SCHEMA;
  readonly name: string;
  readonly method: Required<CompareOptions>;
  /** The arm that beats every other. */
  readonly winner: string | null;
  readonly warnings: readonly string[];
  readonly arms: readonly ArmSummary[];
  readonly comparisons: readonly Comparison[];
  readonly trials: readonly TrialResult[];
}

/** Sums up trials by arm, and compares every two arms. */
export function reportOn(name: string, trials: readonly TrialResult[], options: CompareOptions = {}): Report {
  const { seed = DEFAULT_RESAMPLING.seed, resamples = DEFAULT_RESAMPLING.resamples, threshold = 0 } = options;
  const method = { seed, resamples, threshold, confidence: options.confidence ?? DEFAULT_RESAMPLING.confidence };
  const byArm = groupBy(trials, ({ arm }) => arm);
  const { winner, comparisons } = compareAll(trials, [...byArm.keys()], method);
  const arms = [...byArm].map(([arm, own]) => summarise(arm, own));
  return { schema: REPORT_SCHEMA, name, method, winner, warnings: warningsOn(trials), arms, comparisons, trials };
}

function summarise(arm: string, trials: readonly TrialResult[]): ArmSummary {
  const count = (verdict: TrialResult["verdict"]) => trials.filter((trial) => trial.verdict === verdict).length;
  const scored = trials.filter(isScored);
  const passed = count("pass");
  const { cost, tokens } = addAccounts(trials);
  const perSolved = (usd: number | null) => (usd === null ? null : usd / passed);
  const isCostKnown = cost.unknown_runs === 0 && (cost.billed_usd ?? cost.estimated_usd) !== null;
  const most = sum(scored.map(({ max_points }) => max_points ?? 0));
  const durations = scored.flatMap(({ duration_ms }) => duration_ms ?? []).sort((a, b) => a - b);
  return {
    arm,
    passed,
    failed: count("fail"),
    invalid: count("invalid"),
    pending: count("pending"),
    pass_rate: scored.length > 0 ? passed / scored.length : null,
    interval: scored.length > 0 ? wilson(passed, scored.length) : null,
    pass_at_k: passAtEachK(scored),
    points_share: most > 0 ? sum(scored.map(({ points }) => points ?? 0)) / most : null,
    further_runs: sum(trials.map(({ lineage }) => Math.max(0, lineage.length - 1))),
    cost,
    cost_per_solved:
      passed > 0 && isCostKnown
        ? { billed_usd: perSolved(cost.billed_usd), estimated_usd: perSolved(cost.estimated_usd) }
        : null,
    tokens,
    median_duration_ms: durations[Math.floor(durations.length / 2)] ?? null,
    models: [...new Set(trials.flatMap(({ models }) => models))],
  };
}

function passAtEachK(scored: readonly TrialResult[]): Record<number, number> {
  const tasks = [...groupBy(scored, ({ task }) => task).values()].map((trials) => ({
    trials: trials.length,
    passes: trials.filter(({ verdict }) => verdict === "pass").length,
  }));
  const fewest = tasks.reduce((least, { trials }) => Math.min(least, trials), tasks[0]?.trials ?? 0);
  const ks = [...new Set([1, 2, 3, 5, 10, 100, fewest])].filter((k) => k >= 1 && k <= fewest);
  return Object.fromEntries(ks.map((k) => [k, mean(tasks.map(({ passes, trials }) => passAtK(passes, trials, k)))]));
}

function warningsOn(trials: readonly TrialResult[]): string[] {
  const about = (isSo: (trial: TrialResult) => boolean, name: (trial: TrialResult) => string, sentence: string) => {
    const names = [...new Set(trials.filter(isSo).map(name))];
    return names.length > 0 ? [`${sentence}: ${some(names)}.`] : [];
  };
  const withCause = ({ task, arm, repetition, error_code }: TrialResult) =>
    `${task}:${arm}:${repetition}${error_code ? ` (${error_code})` : ""}`;
  return [
    ...about(
      ({ unsandboxed }) => unsandboxed,
      ({ arm }) => arm,
      "These arms had no sandbox, and could read the hidden tests",
    ),
    ...about(
      ({ passed_untouched }) => passed_untouched,
      ({ task }) => task,
      "These tasks pass with no work done",
    ),
    ...about(({ verdict }) => verdict === "invalid", withCause, "These trials are invalid, and count for no arm"),
    ...about(({ verdict }) => verdict === "pending", withCause, "These trials have not finished"),
  ];
}
