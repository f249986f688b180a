import { ERROR_CODES, type ErrorCode } from "./codes.ts";
import type { Usage } from "./usage.ts";

/** What is known about a run however it ended. */
export interface RunFacts {
  session_id: string | null;
  model: string | null;
  /** Of the whole conversation, so a resumed run includes the runs before it. */
  usage: Usage | null;
  /** Of the whole conversation too. Unknown is `null`, never zero. */
  total_cost_usd: number | null;
  exit_code: number | null;
  duration_ms: number;
  num_turns: number | null;
  /** The tools that the agent asked for and was refused. */
  permission_denials: string[];
  /** Why a slim profile ran with the CLI's own prompt. Its tools stay as narrow. */
  slim_downgrade?: string;
}

export interface SubagentSuccess extends RunFacts {
  ok: true;
  result: string;
  /** With `schema`: the answer, parsed and validated. */
  structured_output?: unknown;
}

/** Which of the request's caps ended a run. */
export type Cap = "usd" | "tokens" | "turns";

export interface SubagentFailure extends RunFacts {
  ok: false;
  error_code: ErrorCode;
  error_msg: string;
  suggestion: string;
  retryable: boolean;
  /** When a rate limit resets, in ISO 8601. */
  retry_at: string | null;
  /** The masked end of what the process said. */
  detail: string;
  api_error_status: number | null;
  cap: Cap | null;
  /** The conversation named by `resume` does not exist. Run again without it. */
  resume_not_found: boolean;
  /** Set if this process failed and not the agent: the code of its system call, such as `ENOSPC`. */
  system_error?: string;
}

/** The outcome of one run. */
export type SubagentResult = SubagentSuccess | SubagentFailure;

/** What tells one failure from another. The rest comes from the table of codes. */
export type Verdict = Pick<SubagentFailure, "error_code"> & Partial<Omit<SubagentFailure, "ok" | keyof RunFacts>>;

const NOTHING_RAN: RunFacts = {
  session_id: null,
  model: null,
  usage: null,
  total_cost_usd: null,
  exit_code: null,
  duration_ms: 0,
  num_turns: null,
  permission_denials: [],
};

/** What a result says of its run, apart from how that ended. */
export const factsOf = (result: SubagentResult): RunFacts =>
  Object.assign(
    {},
    NOTHING_RAN,
    ...Object.keys(NOTHING_RAN).map((fact) => ({ [fact]: result[fact as keyof RunFacts] })),
  );

export function failure(verdict: Verdict, facts = NOTHING_RAN): SubagentFailure {
  const { message: error_msg, suggestion, retryable } = ERROR_CODES[verdict.error_code];
  const usual = { retry_at: null, detail: "", api_error_status: null, cap: null, resume_not_found: false };
  return { ok: false, error_msg, suggestion, retryable, ...usual, ...verdict, ...facts };
}

/** Thrown inside the library where a run cannot start. Callers see it as a failure. */
export class Refusal extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function failureFrom(error: unknown): SubagentFailure {
  const cause = error instanceof Error ? error.message : String(error);
  if (error instanceof Refusal) return failure({ error_code: error.code, error_msg: cause });
  const { code } = Object(error);
  return failure({
    error_code: "SUBAGENT_FAILED",
    error_msg: `The agent could not be run: ${cause}`,
    detail: cause,
    system_error: /^E[A-Z]+$/.test(code) ? code : undefined,
  });
}
