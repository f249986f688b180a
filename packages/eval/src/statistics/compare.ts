import { groupBy } from "../group-by.ts";
import type { TrialResult } from "../result.ts";
import { type Interval, mean } from "./rates.ts";
import { bootstrap, DEFAULT_RESAMPLING, type Resampling, signFlipTest } from "./resampling.ts";

/** What a comparison needs of a trial. */
export type Observation = Pick<TrialResult, "task" | "arm" | "repetition" | "pairing" | "verdict">;

export interface CompareOptions extends Resampling {
  /** The difference in pass rate, from 0 to 1, that the interval must clear. Default: 0. */
  readonly threshold?: number;
}

/** Two arms, on the trials that both have a verdict for. */
export interface Comparison {
  readonly arms: readonly [string, string];
  readonly pairs: number;
  readonly tasks: number;
  /** Trials with no verdict, or with no comparable one in the other arm. */
  readonly unmatched: number;
  /** The first arm's pass rate less the second's, each task counting once. Null with no pair. */
  readonly difference: number | null;
  readonly interval: Interval | null;
  readonly confidence: number;
  readonly p_value: number | null;
  readonly winner: string | null;
  /** Why there is a winner, or none. */
  readonly reason: string;
}

const FEWEST_PAIRS = 10;

export const isScored = ({ verdict }: Pick<Observation, "verdict">): boolean =>
  verdict === "pass" || verdict === "fail";

/** Compares two arms' trials. Repetitions of one task are not independent, so it is tasks that are resampled. */
export function compareArms(
  trials: readonly Observation[],
  arms: [string, string],
  options: CompareOptions = {},
): Comparison {
  const { threshold = 0, confidence = DEFAULT_RESAMPLING.confidence } = options;
  const [first = [], second = []] = arms.map((arm) => trials.filter((trial) => trial.arm === arm));
  const pairs = pairUp(first, second);
  const differences = [...groupBy(pairs, ({ task }) => task)]
    // The order of the trials must not matter to the resamples.
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, ofTask]) => mean(ofTask.map(({ gain }) => gain)));
  const resampled = pairs.length > 0 ? bootstrap(differences, options) : null;
  const figures = {
    arms,
    pairs: pairs.length,
    tasks: differences.length,
    unmatched: first.length + second.length - 2 * pairs.length,
    difference: resampled && mean(differences),
    interval: resampled && { low: resampled.low, high: resampled.high },
    confidence,
    p_value: resampled && signFlipTest(differences, options),
  };
  return { ...figures, ...decide(figures, threshold) };
}

function pairUp(first: readonly Observation[], second: readonly Observation[]) {
  const keyOf = ({ task, repetition, pairing }: Observation) => `${pairing} ${repetition} ${task}`;
  const partners = new Map(second.filter(isScored).map((trial) => [keyOf(trial), trial]));
  return first.filter(isScored).flatMap((trial) => {
    const partner = partners.get(keyOf(trial));
    partners.delete(keyOf(trial));
    return partner
      ? { task: trial.task, gain: Number(trial.verdict === "pass") - Number(partner.verdict === "pass") }
      : [];
  });
}

function decide(figures: Omit<Comparison, "winner" | "reason">, threshold: number) {
  const { arms, pairs, unmatched, interval, confidence, p_value } = figures;
  const none = (reason: string) => ({ winner: null, reason });
  const bar = threshold > 0 ? `a difference of ${Number((threshold * 100).toFixed(1))} points` : "zero";
  if (unmatched > 0) return none(`${unmatched} of their trials lack a verdict or a comparable partner`);
  if (!interval || pairs < FEWEST_PAIRS) return none(`it takes ${FEWEST_PAIRS} pairs, and they have ${pairs}`);
  if (interval.low <= threshold && interval.high >= -threshold) return none(`the interval does not clear ${bar}`);
  // With few tasks the bootstrap's interval is too narrow. The randomisation test keeps its level at any size.
  if ((p_value ?? 1) > 1 - confidence) return none("they differ on too few tasks to rule out chance");
  return { winner: interval.low > threshold ? arms[0] : arms[1], reason: `the interval clears ${bar}` };
}

/** Every two of `arms`. They share the 5% risk of a false winner, so each interval is wider the more arms there are. */
export function compareAll(trials: readonly Observation[], arms: readonly string[], options: CompareOptions = {}) {
  const couples = arms.flatMap((arm, index) => arms.slice(index + 1).map((other): [string, string] => [arm, other]));
  const confidence = 1 - (1 - (options.confidence ?? DEFAULT_RESAMPLING.confidence)) / couples.length;
  const comparisons = couples.map((couple) => compareArms(trials, couple, { ...options, confidence }));
  const beatsAll = (arm: string) => comparisons.filter(({ winner }) => winner === arm).length === arms.length - 1;
  return { comparisons, winner: (arms.length > 1 && arms.find(beatsAll)) || null };
}
