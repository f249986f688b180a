import type { Contract } from "../records/contract.ts";
import type { Outcome } from "../records/outcome.ts";
import { isSamePerson, type Person } from "../records/person.ts";

/** Whether a run of this tier needs someone other than its starter to accept it. */
export const needsSecondPerson = (tier: Contract["tier"] | undefined): boolean =>
  tier === "high" || tier === "critical";

/** What in a run's own result speaks against accepting it, as clauses. */
export function shortcomingsOf({ verdict, completion }: Pick<Outcome, "verdict" | "completion">): string[] {
  return [
    verdict === "failed" && "it failed",
    verdict === "interrupted" && "it was interrupted",
    completion && completion.status !== "valid" && `its completion is ${completion.status}`,
    completion?.status === "valid" && completion.result !== "completed" && `its completion says ${completion.result}`,
  ].flatMap((clause) => clause || []);
}

/** Why `reviewer` may accept the run only by force, as clauses. */
export function obstaclesToAccepting(
  { tier, started_by }: Pick<Contract, "tier" | "started_by">,
  outcome: Pick<Outcome, "verdict" | "completion">,
  reviewer: Person,
): string[] {
  const isOther = started_by !== null && !isSamePerson(started_by, reviewer);
  const starter = started_by ? `${reviewer.email} started it` : "git had no identity for whoever started it";
  const dependence = needsSecondPerson(tier) && !isOther ? [`its tier is ${tier}, and ${starter}`] : [];
  return [...shortcomingsOf(outcome), ...dependence];
}
