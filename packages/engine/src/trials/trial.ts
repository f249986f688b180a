import type { Exam } from "@aw/evidence";
import type { Budget } from "../plan/plan.ts";
import type { Attempt } from "../store/attempt.ts";

/** What sets an evaluation's board apart: it has no branch, its tasks see no history, and their failures are final. */
export interface Evaluating {
  /** Paths that its sandbox hides, besides the usual. */
  readonly hidden: readonly string[];
  /** Its checks and exams start servers that agents wrote, and so get no network but their own. */
  readonly areCommandsOffline?: boolean;
}

/** A task that starts from a commit of its own, takes an exam, and completes without landing. */
export interface Trial {
  /** A commit with no parent. */
  readonly base: string;
  /** A tree to start from in place of the base's. */
  readonly files: string | null;
  /** Unless it names one, its baseline is the run of the task's first dependency. */
  readonly exam: Omit<Exam, "schema" | "baseline"> & Partial<Pick<Exam, "baseline">>;
  /** The agents that wrote those files. Its commands need the sandbox that they had. */
  readonly authors?: readonly string[];
  /** The most that all of its attempts may spend. */
  readonly cap: Budget;
}

const MISHAPS = [
  ..."SUBAGENT_BAD_ARGS SUBAGENT_STOPPED RESUME_FAILED WORKTREE_FAILED BUDGET_EXHAUSTED".split(" "),
  ..."SANDBOX_UNAVAILABLE FINGERPRINT_MISSING FINGERPRINT_STALE CODEX_PROXY_UNAVAILABLE".split(" "),
  ..."KEY_INVALID INSUFFICIENT_BALANCE RATE_LIMITED MODEL_NOT_FOUND CODEX_CLOUDFLARE_BLOCKED".split(" "),
  ..."PROVIDER_UNREACHABLE PROVIDER_API_ERROR".split(" "),
];

/** Whether a failure says nothing of the worker: it never got to work, or the machine or the provider let it down. */
export const isMishap = (code: string, hasWorked: boolean): boolean => !hasWorked || MISHAPS.includes(code);

/** On an evaluation's board such a failure is final, or each resumption would be one more chance for the weaker arm. */
export function isOwnFailure(attempt: Attempt | undefined): boolean {
  const review = attempt?.reviewRuns.at(-1);
  if (review?.sealed?.error) return isOwnFailure(review);
  const code = (attempt?.refused ?? attempt?.sealed)?.error?.code;
  return code !== undefined && !isMishap(code, Boolean(attempt?.sealed?.work));
}
