import type { RunStatus } from "../status/task-status.ts";
import { type Attempt, wasCutShort } from "../store/attempt.ts";
import type { VerifiedRun } from "../verify/run.ts";

/** What a reviewing agent made of one attempt. */
export interface AgentReview {
  readonly run: string;
  readonly agent: string | null;
  /** Null if it gave none. */
  readonly verdict: "approve" | "reject" | null;
  readonly findings: readonly string[];
}

export function agentReviewsOf(attempts: readonly RunStatus[], runs: ReadonlyMap<string, VerifiedRun>): AgentReview[] {
  return attempts
    .flatMap(({ reviews }) => reviews)
    .map(({ id }) => {
      const { contract, outcome } = runs.get(id) ?? {};
      // A reviewer's run passes only if its result has this form.
      const said = outcome?.verdict === "passed" ? (outcome.work?.result as Partial<AgentReview>) : undefined;
      return {
        run: id,
        agent: contract?.agent?.name ?? null,
        verdict: said?.verdict ?? null,
        findings: said?.findings ?? [],
      };
    });
}

/** The attempts that follow one which failed or was sent back. A redo of finished work is none, and nor is a resumption. */
export const retriesAmong = (attempts: readonly Attempt[]): number =>
  attempts.filter((attempt, index) => {
    const next = attempts[index + 1];
    return next && (next.id === attempt.id || attempt.blamed) && !wasCutShort(attempt);
  }).length;
