import type { WorkReport } from "@aw/evidence";
import { countTokens } from "@aw/subagent";
import type { Budget } from "../plan/plan.ts";
import type { Attempt } from "../store/progress.ts";
import type { Spend } from "../store/records.ts";

export const UNLIMITED: Budget = { usd: null, tokens: null };

type Unit = keyof Budget;

const perUnit = (amount: (unit: Unit) => number | null): Budget => ({ usd: amount("usd"), tokens: amount("tokens") });

const sum = (amounts: readonly (Budget | null | undefined)[], unit: Unit) =>
  amounts.reduce((total, amount) => total + (amount?.[unit] ?? 0), 0);

/** Below this, nothing can be bought. */
const SMALLEST = { usd: 0.0001, tokens: 1 };

/** An equal share of what is neither spent nor reserved, for one of `sharers` attempts. Undefined if nothing is left. */
export function reserve(cap: Budget, taken: readonly Budget[], sharers: number): Budget | undefined {
  const share = perUnit((unit) => {
    if (cap[unit] === null) return null;
    const amount = (cap[unit] - sum(taken, unit)) / sharers;
    return unit === "tokens" ? Math.floor(amount) : amount;
  });
  const isEnough = (unit: Unit) => share[unit] === null || share[unit] >= SMALLEST[unit];
  return isEnough("usd") && isEnough("tokens") ? share : undefined;
}

/**
 * What an agent's attempt is charged. A report covers the whole conversation, so what its `earlier` attempts were
 * charged comes off. With no report, the reservation stands in for it.
 */
export function charge(work: WorkReport | null, reserved: Budget, earlier: readonly Attempt[]): Spend | null {
  if (!work) return null;
  const reported: Budget = { usd: work.cost_usd, tokens: work.usage && countTokens(work.usage) };
  const before = earlier.map(({ sealed }) => sealed?.spend);
  const amounts = perUnit((unit) =>
    reported[unit] === null ? reserved[unit] : Math.max(0, reported[unit] - sum(before, unit)),
  );
  const isGuess = (unit: Unit) => reported[unit] === null && reserved[unit] !== null;
  return { ...amounts, estimated: isGuess("usd") || isGuess("tokens") };
}
