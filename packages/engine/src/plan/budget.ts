// The budget of a board that has no plan file to hold one. The board remembers it, so that no later run spends freely.
import { digest } from "@aw/evidence";
import { readOrNone } from "../status/read.ts";
import type { Project } from "../store/places.ts";
import type { Budget, Plan, Settings } from "./plan.ts";

/** The tokens are for agents whose cost is unknown. At usual prices, the dollars run out first. */
export const DEFAULT_BUDGET: Budget = { usd: 10, tokens: 5_000_000 };

/** What a person says of a budget. An amount that is left out stays as the board has it, and null drops both. */
export type StatedBudget = Partial<Budget> | null;

const isLimit = ({ usd, tokens }: Budget) => usd !== null || tokens !== null;

/** Any amount that a person states takes the place of the whole default, which a board with a lead has. */
export function budgetFor(
  given: StatedBudget = {},
  earlier: Settings,
  hasLead = false,
): Pick<Settings, "budget" | "isBudgetDefault"> {
  const standing = earlier.isBudgetDefault || !given ? undefined : earlier.budget;
  const stated = { usd: given?.usd ?? standing?.usd ?? null, tokens: given?.tokens ?? standing?.tokens ?? null };
  const isBudgetDefault = !isLimit(stated) && (hasLead || earlier.isBudgetDefault);
  return { budget: isBudgetDefault ? DEFAULT_BUDGET : stated, isBudgetDefault };
}

/** The plan of a prompt, a task list or a pack, under the budget that is stated now or that its board has. */
export function withBudget(plan: Plan, given: StatedBudget, project: Project, isFresh = false): Plan {
  const recorded = readOrNone(project, plan.name, isFresh)?.progress.plan?.settings;
  const { budget } = budgetFor(given, recorded && isLimit(recorded.budget) ? recorded : plan.settings);
  return { ...plan, settings: { ...plan.settings, budget }, digest: digest(JSON.stringify([plan.digest, budget])) };
}
