import { stringify } from "csv-stringify/sync";
import type { TrialResult } from "../result.ts";
import { oneLine } from "./tables.ts";

/** A trial as one flat row. What is unknown is null. */
export function rowOf(trial: TrialResult) {
  const { evaluation, task, arm, repetition, verdict, points, max_points, error_code, cost, tokens, lineage } = trial;
  return {
    evaluation,
    task,
    arm,
    repetition,
    verdict,
    points,
    max_points,
    failed_scorers: trial.scores.flatMap((score) => (score.verdict === "pass" ? [] : score.scorer)),
    error_code,
    models: trial.models,
    ...cost,
    input_tokens: tokens?.input ?? null,
    output_tokens: tokens?.output ?? null,
    cache_read_tokens: tokens?.cache_read ?? null,
    cache_write_tokens: tokens?.cache_write ?? null,
    duration_ms: trial.duration_ms,
    unsandboxed: trial.unsandboxed,
    run: trial.run,
    lineage,
    receipt_sha256: trial.receipt_sha256,
    pairing: trial.pairing,
  };
}

const withListsJoined = (row: object) =>
  Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Array.isArray(value) ? value.join(" ") : value]));

/** A row for each trial. A spreadsheet takes no cell for a formula, and an unknown amount is an empty cell. */
export const csvOf = (trials: readonly TrialResult[]): string =>
  stringify(trials.map(rowOf).map(withListsJoined), {
    header: true,
    escape_formulas: true,
    cast: { string: oneLine, boolean: String },
  });
