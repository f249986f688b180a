import type { Adapter } from "../kinds/adapter.ts";
import type { ProcessResult } from "../process/run.ts";
import { classifyFault, type Fault } from "../results/classify.ts";
import type { Cap, Verdict } from "../results/result.ts";
import type { Transcript } from "./transcript.ts";

const CAP_NAMES: Record<Cap, string> = { usd: "dollars", tokens: "tokens", turns: "turns" };
const BY_ENDING = {
  timeout: "SUBAGENT_TIMEOUT",
  stopped: "SUBAGENT_STOPPED",
  overflow: "SUBAGENT_OUTPUT_TOO_LARGE",
} as const;
const REJECTED_OPTION = /^error: (unknown option|unexpected argument) '[\w-]+'/m;

/** Everything that bears on how a run ended. */
export interface Evidence {
  adapter: Adapter;
  exit: ProcessResult;
  transcript: Transcript;
  /** The provider's last answer if it was a failure, as the gateway saw it. */
  upstream?: Fault;
}

/** Why the run failed, or `undefined` if it did not. */
export function judge(evidence: Evidence): Verdict | undefined {
  const verdict = findFailure(evidence);
  if (!verdict) return undefined;
  const detail = verdict.detail || evidence.exit.stderr || evidence.transcript.lastText || evidence.exit.tail;
  return { ...verdict, ...explain(verdict), detail };
}

function findFailure(evidence: Evidence): Verdict | undefined {
  const { adapter, exit, transcript } = evidence;
  const { report, halt } = transcript;
  if (exit.ending === "unstartable") return { error_code: "FINGERPRINT_MISSING", detail: exit.tail };
  if (exit.ending === "overflow") return { error_code: BY_ENDING.overflow };
  // A final answer stands, whatever became of the process afterwards.
  if (report && !report.error) return undefined;
  if (halt) return "cap" in halt ? { error_code: "SUBAGENT_FAILED", cap: halt.cap } : ofFault(halt.fault, evidence);
  if (report?.error && "fault" in report.error) return ofFault(report.error.fault, evidence);
  if (exit.ending !== "exited") return { error_code: BY_ENDING[exit.ending] };
  if (report?.error && "verdict" in report.error) return { ...report.error.verdict, detail: report.error.text };

  const how = exit.signal ? `was killed by ${exit.signal}` : `exited with code ${exit.exitCode}`;
  if (!adapter.read) {
    return exit.exitCode === 0
      ? undefined
      : { error_code: "SUBAGENT_FAILED", error_msg: `The agent ${how}.`, detail: exit.tail };
  }
  if (REJECTED_OPTION.test(exit.stderr)) return { error_code: "FINGERPRINT_MISSING" };
  if (adapter.unknownResume?.test(exit.stderr)) return { error_code: "SUBAGENT_FAILED", resume_not_found: true };
  return { error_code: "SUBAGENT_FAILED", error_msg: `The agent ${how} and gave no result.` };
}

/** The agent rewords what a provider said and drops its headers, so the gateway's view comes first. */
function ofFault(fault: Fault, { upstream, transcript }: Evidence): Verdict {
  // Only the agent can tell that it was the request itself that was too large.
  const isSame = upstream?.status === undefined || upstream.status === fault.status || fault.code === "SUBAGENT_FAILED";
  const code = upstream?.code ?? (isSame ? fault.code : undefined);
  const resetsAt = upstream?.resetsAt ?? transcript.resetsAt ?? fault.resetsAt;
  const best = { ...(upstream ?? fault), code, resetsAt };
  return { ...classifyFault(best), detail: best.text };
}

function explain({ cap, resume_not_found }: Verdict): Partial<Verdict> {
  if (cap) {
    const error_msg = `The agent reached its cap on ${CAP_NAMES[cap]}.`;
    return { error_msg, suggestion: "Raise the cap, or split the task.", retryable: false };
  }
  if (!resume_not_found) return {};
  return { error_msg: "The conversation to resume does not exist.", suggestion: "Start a new one.", retryable: false };
}
