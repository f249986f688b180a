import type { Budget } from "../plan/plan.ts";
import type { Attempt } from "../store/attempt.ts";
import { SMALLEST } from "./budget.ts";

/** An attempt's share of the budget, cut down to what is left of the task's own cap. `isCapped` says that it was. */
export function underOwnCap(share: Budget, maxUsd: number | undefined, earlier: readonly Attempt[]) {
  const spent = earlier.reduce((sum, { sealed, isExcused }) => sum + ((!isExcused && sealed?.spend?.usd) || 0), 0);
  const left = maxUsd === undefined ? undefined : Math.max(SMALLEST.usd, maxUsd - spent);
  const isCapped = left !== undefined && (share.usd === null || left <= share.usd);
  return isCapped ? { limits: { ...share, usd: left }, isCapped } : { limits: share };
}
