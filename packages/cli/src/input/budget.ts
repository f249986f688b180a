import { type Plan, type Project, type StatedBudget, withBudget } from "@aw/engine";
import { misuse } from "@aw/engine/status";

export interface BudgetFlags {
  readonly budgetUsd?: number;
  readonly budgetTokens?: number;
  /** False after --no-budget. */
  readonly budget?: boolean;
}

export const budgetFrom = ({ budget, budgetUsd: usd, budgetTokens: tokens }: BudgetFlags): StatedBudget =>
  budget === false ? null : { usd, tokens };

/** A prompt, a list or a pack takes its budget from the command line. A plan file holds its own. */
export function budgeted(plan: Plan, project: Project, flags: BudgetFlags & { readonly fresh?: boolean }): Plan {
  const given = budgetFrom(flags);
  if (!("file" in plan.source) || plan.source.list) return withBudget(plan, given, project, flags.fresh);
  if (given && (given.usd ?? given.tokens) === undefined) return plan;
  throw misuse('A plan file holds its own budget. Leave out the option, and write "budget: { usd: 5 }" in the file.');
}
