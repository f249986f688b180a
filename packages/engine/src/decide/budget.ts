import type { WorkReport } from "@aw/evidence";
import { costAt, countTokens, type Provider } from "@aw/subagent";
import type { Budget } from "../plan/plan.ts";
import type { Attempt } from "../store/attempt.ts";
import type { Spend } from "../store/records.ts";

export const UNLIMITED: Budget = { usd: null, tokens: null };

type Unit = keyof Budget;

export const perUnit = (amount: (unit: Unit) => number | null): Budget => ({
  usd: amount("usd"),
  tokens: amount("tokens"),
});

const sum = (amounts: readonly (Budget | null | undefined)[], unit: Unit) =>
  amounts.reduce((total, amount) => total + (amount?.[unit] ?? 0), 0);

/** The tighter of two budgets, unit by unit. */
export const lesser = (a: Budget, b: Budget): Budget =>
  perUnit((unit) => (a[unit] === null || b[unit] === null ? (a[unit] ?? b[unit]) : Math.min(a[unit], b[unit])));

/** Below this, nothing can be bought. A run that has spent its cap is still allowed this much, since 0 means no limit. */
export const SMALLEST = { usd: 0.0001, tokens: 1 };
/** Of the cap. With less than this left, holding some back would only cut the last attempts short. */
const LAST_PART = 0.1;
/** Of the cap. A smaller share is not worth starting on, if live attempts may yet give some back. */
const WORTH_STARTING = 0.01;

/**
 * A share of what is not yet `taken`, for one of `sharers` attempts; undefined if there is none to give. One share is
 * held back: for tasks that become ready meanwhile, and so that an attempt which dies unreported does not cost it all.
 */
export function reserve(
  cap: Budget,
  taken: readonly Budget[],
  among: { sharers: number; mayWait: boolean },
): Budget | undefined {
  const share = perUnit((unit) => {
    if (cap[unit] === null) return null;
    const left = cap[unit] - sum(taken, unit);
    const amount = left / (left > cap[unit] * LAST_PART ? among.sharers + 1 : among.sharers);
    const least = Math.max(SMALLEST[unit], among.mayWait ? (cap[unit] * WORTH_STARTING) / among.sharers : 0);
    return amount < least ? 0 : unit === "tokens" ? Math.floor(amount) : amount;
  });
  return share.usd === 0 || share.tokens === 0 ? undefined : share;
}

/**
 * What an agent's attempt is charged. A report covers the whole conversation, so what its `earlier` attempts were
 * charged comes off. With no report, the reservation stands in for it, or with no budget the tokens that were counted,
 * at the `provider`'s prices. The next report corrects that, up or down.
 */
export function charge(
  work: WorkReport | null,
  reserved: Budget,
  earlier: readonly Attempt[],
  provider?: Provider,
): Spend | null {
  if (!work) return null;
  const { usage, model } = work;
  const isUncapped = reserved.usd === null && reserved.tokens === null;
  const counted = isUncapped && provider && usage ? costAt(provider, { [model ?? ""]: usage }) : null;
  const reported: Budget = { usd: work.cost_usd ?? counted, tokens: usage && countTokens(usage) };
  const charged = earlier.map(({ sealed }) => sealed?.spend);
  const before = coversEarlier(reported, charged) ? charged : [];
  const amounts = perUnit((unit) => (reported[unit] === null ? reserved[unit] : reported[unit] - sum(before, unit)));
  const isGuess = (unit: Unit) => reported[unit] === null && reserved[unit] !== null;
  return { ...amounts, estimated: reported.usd !== work.cost_usd || isGuess("usd") || isGuess("tokens") };
}

/**
 * An agent that cannot resume a conversation, or has lost count of it, reports less than it is known to have used.
 * Taking that for the total would refund what was spent, and the budget would never run out.
 */
function coversEarlier({ tokens }: Budget, charged: readonly (Spend | null | undefined)[]): boolean {
  const known = charged.slice(0, charged.findLastIndex((spend) => spend && !spend.estimated) + 1);
  return tokens === null || (tokens > 0 && tokens >= sum(known, "tokens"));
}
