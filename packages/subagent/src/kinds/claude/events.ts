import { join } from "node:path";
import { type AgentEvent, type Content, type Report, summaryOf, textOf, toolEvent } from "../../agents/activity.ts";
import type { ErrorCode } from "../../results/codes.ts";
import type { Cap } from "../../results/result.ts";
import { messagesUsage, usageOf } from "../../results/usage.ts";
import type { Diary } from "../adapter.ts";

interface Message {
  id?: string;
  model?: string;
  stop_reason?: string;
  usage?: Record<string, unknown>;
  content?: { type: string; id?: string; text?: string; name?: string; input?: unknown }[];
}

interface UserLine {
  type: "user";
  uuid: string;
  isReplay?: boolean;
  message?: { content: string | { tool_use_id?: string; is_error?: boolean; content?: Content }[] };
}

interface StreamEvent {
  type: string;
  usage?: Message["usage"];
  delta?: { stop_reason?: string };
}

interface Result {
  type: "result";
  subtype?: string;
  is_error?: boolean;
  session_id?: string;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  terminal_reason?: string;
  startup_failure_reason?: string;
  api_error?: string;
  api_error_type?: string;
  api_error_status?: number | null;
  num_turns?: number;
  total_cost_usd?: number;
  usage?: Record<string, unknown>;
  modelUsage?: Record<string, Record<string, unknown>>;
  permission_denials?: { tool_name: string }[];
}

type Line =
  | Result
  | UserLine
  | { type: "command_lifecycle"; command_uuid: string; state: string }
  | { type: "control_request"; request_id: string; request: { subtype: string; tool_name: string; input: unknown } }
  | { type: "control_cancel_request"; request_id: string }
  | { type: "system"; subtype: "init"; session_id: string }
  | { type: "system"; subtype: "api_retry"; attempt: number; error_status: number | null; retry_delay_ms: number }
  | { type: "assistant"; message: Message; is_api_error_message?: boolean }
  | { type: "stream_event"; api_message_id?: string; event: StreamEvent }
  | { type: "rate_limit_event"; rate_limit_info: { status: string; resetsAt?: number } };

/** By a result's `api_error`, `api_error_type` or `terminal_reason`. */
const CODES: Record<string, ErrorCode> = {
  no_credential: "KEY_INVALID",
  billing_error: "INSUFFICIENT_BALANCE",
  connection_failed: "PROVIDER_UNREACHABLE",
  request_timeout: "PROVIDER_UNREACHABLE",
  prompt_too_long: "SUBAGENT_FAILED",
};
const CAPS: Record<string, Cap> = { error_max_budget_usd: "usd", error_max_turns: "turns" };
/** A shorter wait is claude's own back-off, and says nothing about the provider's limit. */
const SHORTEST_RESET_MS = 60_000;

/** Translates a line of `--output-format stream-json`. */
export function readClaude(event: object): AgentEvent[] {
  const line = event as Line;
  switch (line.type) {
    case "system": {
      if (line.subtype === "init") return [{ type: "session", sessionId: line.session_id }];
      if (line.subtype !== "api_retry") return [];
      const resetsAt = line.retry_delay_ms >= SHORTEST_RESET_MS ? Date.now() + line.retry_delay_ms : undefined;
      const fault = { status: line.error_status ?? undefined, text: "", resetsAt };
      return [{ type: "retry", attempt: line.attempt, fault }];
    }
    case "assistant":
      return withContent(line.is_api_error_message ? [] : tokensOf(line.message), line.message);
    case "stream_event": {
      const { type, usage, delta } = line.event;
      if (type !== "message_delta") return [];
      return tokensOf({ id: line.api_message_id, usage }, delta?.stop_reason === "tool_use");
    }
    case "rate_limit_event": {
      const { status, resetsAt } = line.rate_limit_info;
      return status === "rejected" && resetsAt ? [{ type: "limit", resetsAt: resetsAt * 1000 }] : [];
    }
    case "user":
      return line.isReplay ? [{ type: "heard", id: line.uuid }] : returnsIn(line);
    // Messages that were taken together, and commands such as /compact, are not all echoed.
    case "command_lifecycle":
      return line.state === "completed" ? [{ type: "heard", id: line.command_uuid }] : [];
    case "control_request": {
      const { subtype, tool_name: tool, input } = line.request;
      if (subtype !== "can_use_tool") return [];
      return [{ type: "permission", request: { id: line.request_id, tool, input, summary: summaryOf(input) } }];
    }
    case "control_cancel_request":
      return [{ type: "withdrawn", id: line.request_id }];
    case "result":
      return [{ type: "report", report: reportOf(line) }];
    default:
      return [];
  }
}

/** A subagent's output is counted in its transcript, and not in the stream. */
export const subagentTranscripts = (home: string): Diary => ({
  folder: join(home, "projects"),
  files: /\/subagents\/.*\.jsonl$/,
  readerOf: () => (event) => {
    const line = event as Line;
    return line.type === "assistant" ? tokensOf(line.message, line.message.stop_reason === "tool_use") : [];
  },
});

const tokensOf = ({ id = "", model, usage }: Message, continues = false): AgentEvent[] =>
  usage ? [{ type: "tokens", call: id, model, usage: messagesUsage(usage), continues }] : [];

function withContent(events: AgentEvent[], { content = [] }: Message) {
  for (const { type, id = "", text, name = "", input } of content) {
    if (type === "tool_use") events.push(toolEvent(name, input), { type: "call", id, tool: name, input });
    else if (type === "text" && text) events.push({ type: "text", text });
  }
  return events;
}

const returnsIn = ({ message }: UserLine): AgentEvent[] =>
  (Array.isArray(message?.content) ? message.content : []).flatMap(({ tool_use_id: id, is_error, content }) =>
    id ? { type: "return", id, failed: is_error === true, output: textOf(content) } : [],
  );

function reportOf(result: Result): Report {
  const entries = Object.entries(result.modelUsage ?? {});
  const byModel = entries.map(([model, used]) => [
    model,
    usageOf(used.inputTokens, used.outputTokens, used.cacheReadInputTokens, used.cacheCreationInputTokens),
  ]);
  // For a model that it does not know, claude makes a price up.
  const isPriced = entries.every(([, { costBasis }]) => costBasis !== "unknown");
  return {
    sessionId: result.startup_failure_reason ? undefined : result.session_id,
    answer: result.result,
    structured: result.structured_output,
    error: result.is_error || result.subtype?.startsWith("error") ? errorOf(result) : undefined,
    models: byModel.length > 0 ? Object.fromEntries(byModel) : result.usage && { "": messagesUsage(result.usage) },
    costUsd: isPriced ? result.total_cost_usd : undefined,
    turns: result.num_turns,
    wasAborted: result.terminal_reason?.startsWith("aborted"),
    denials: result.permission_denials?.map(({ tool_name }) => tool_name),
  };
}

function errorOf(result: Result): Report["error"] {
  const text = result.result ?? result.errors?.join("\n") ?? "";
  const status = result.api_error_status ?? undefined;
  if (status === undefined && result.subtype?.startsWith("error")) {
    const resume_not_found = result.startup_failure_reason === "resume_target_not_found";
    return { text, verdict: { error_code: "SUBAGENT_FAILED", cap: CAPS[result.subtype] ?? null, resume_not_found } };
  }
  // Versions that predate the structured fields give the status, and a subscription's reset, in the text.
  const [, reset] = text.match(/usage limit reached\|(\d+)/i) ?? [];
  if (reset) return { fault: { status, text, code: "RATE_LIMITED", resetsAt: Number(reset) * 1000 } };
  const [, quoted] = text.match(/^API Error:\D{0,20}([45]\d\d)\b/) ?? [];
  const signs = [result.api_error, result.api_error_type, result.terminal_reason];
  const named = signs.map((sign) => CODES[sign ?? ""]).find(Boolean);
  const code = named ?? (status === 404 ? "MODEL_NOT_FOUND" : undefined);
  return { fault: { status: status ?? (quoted ? Number(quoted) : undefined), code, text } };
}
