import type { ErrorCode } from "./codes.ts";
import type { Verdict } from "./result.ts";

/** A failed call to a model, as the agent or the gateway saw it. */
export interface Fault {
  status?: number;
  /** What the structured fields say, where they say more than the status. */
  code?: ErrorCode;
  text: string;
  /** Epoch milliseconds. */
  resetsAt?: number;
}

// Providers put an empty balance or a wrong model under almost any status, so these few need the text.
const BALANCE =
  /余额不足|无可用资源包|余额已用尽|欠费|insufficient[ _](balance|quota|funds|credits)|out of credits|quota exceeded|exceeded your current quota|credit balance is too low/i;
const PER_INTERVAL = /per[ _-](second|minute|hour|day)/i;
const EDGE = /blocked by cloudflare|cf-mitigated/i;
const MODEL =
  /model[ _]not[ _](found|exist)|(invalid|unknown|no such|not a valid) model|supported names|model.{0,80}(does not exist|not found|not supported)|模型不存在|不支持的模型|无效的模型/i;
const TRANSPORT =
  /connection (refused|reset|failed|dropped|error)|no such host|dial tcp|tls handshake|network is unreachable|timed out|timeout|stream disconnected|error sending request/i;

function codeOf({ status, code, text }: Fault): ErrorCode {
  if (code) return code;
  if (status === 402 || (BALANCE.test(text) && !PER_INTERVAL.test(text))) return "INSUFFICIENT_BALANCE";
  if (status === 401 || status === 403) return EDGE.test(text) ? "CODEX_CLOUDFLARE_BLOCKED" : "KEY_INVALID";
  if (status === 429) return "RATE_LIMITED";
  if (status === 413) return "SUBAGENT_FAILED";
  if ((status === undefined || status < 500) && MODEL.test(text)) return "MODEL_NOT_FOUND";
  return status === undefined && TRANSPORT.test(text) ? "PROVIDER_UNREACHABLE" : "PROVIDER_API_ERROR";
}

/** Decides what a fault means: by structured fields first, then by status, and by text last. */
export function classifyFault(fault: Fault): Verdict {
  const error_code = codeOf(fault);
  const reset = new Date(error_code === "RATE_LIMITED" ? (fault.resetsAt ?? Number.NaN) : Number.NaN);
  return { error_code, api_error_status: fault.status ?? null, retry_at: reset.toJSON() };
}

/** Whether asking again is pointless until a person acts. */
export const isPermanent = (fault: Fault) =>
  ["KEY_INVALID", "INSUFFICIENT_BALANCE", "CODEX_CLOUDFLARE_BLOCKED"].includes(codeOf(fault));
