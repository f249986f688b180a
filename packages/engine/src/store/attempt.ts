import type { Failure, RecordOf } from "./records.ts";

/** One run of a task, and what became of it. */
export interface Attempt extends RecordOf<"dispatched"> {
  sealed?: RecordOf<"sealed">;
  refused?: RecordOf<"refused">;
  /** It landed, and broke the final checks. */
  blamed?: RecordOf<"blamed">;
  /** The merged trees on which it has passed. */
  proofs?: RecordOf<"rechecked">[];
  flaky?: string[];
  /** The next attempt checks its files again: and nothing more, or before any more work is done. */
  checkAgain?: "only" | "first";
  /** A person asked for these checks and for no work, so their failure is not retried. */
  isChecksOnly?: boolean;
  approvedBy?: string;
  /** The runs of the agent that reviews it. */
  readonly reviewRuns: Attempt[];
  isReviewed?: boolean;
  /** The folders of its checks on merged trees. */
  readonly rechecks: string[];
  /** Whether it came before the task was given its retries anew. */
  isExcused: boolean;
}

/** Whether it ended through no fault of the task's. */
export const wasCutShort = ({ sealed }: Attempt) => sealed?.verdict === "interrupted" || sealed?.waived === true;

export const failureOf = (attempt: Attempt | undefined): Failure | null =>
  attempt?.refused?.error ?? attempt?.blamed?.error ?? attempt?.sealed?.error ?? null;
