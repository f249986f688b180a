import type { Budget } from "../plan/plan.ts";
import type { Attempt } from "./attempt.ts";
import type { Spend } from "./records.ts";

/** What these attempts were charged. An amount is null if none of them reported one. */
export const totalSpend = (attempts: readonly Attempt[]): Spend =>
  sumSpend(attempts.flatMap(({ sealed }) => sealed?.spend ?? []));

/** A total in dollars that leaves out a run of unknown cost is `estimated` too. */
export function sumSpend(spends: readonly Spend[]): Spend {
  const total = (unit: keyof Budget) =>
    spends.reduce<number | null>((sum, spend) => (spend[unit] === null ? sum : (sum ?? 0) + spend[unit]), null);
  const usd = total("usd");
  const estimated = spends.some((spend) => spend.estimated || (usd !== null && spend.usd === null));
  return { usd, tokens: total("tokens"), estimated };
}
