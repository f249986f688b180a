import { type AgentEvent, type Content, textOf, toolEvent } from "../../agents/activity.ts";
import type { Fault } from "../../results/classify.ts";
import type { ErrorCode } from "../../results/codes.ts";
import { usageOfInclusive } from "../../results/usage.ts";

type Item =
  | { type: "agent_message"; text: string }
  | { type: "command_execution"; command: string; aggregated_output?: string }
  | { type: "file_change"; changes: { path: string }[] }
  | {
      type: "mcp_tool_call";
      server: string;
      tool: string;
      arguments: unknown;
      result?: { content: Content } | null;
      error?: { message: string } | null;
    };

type Line =
  | { type: "thread.started"; thread_id: string }
  | { type: "item.started" | "item.completed"; item: Item & { id: string; status?: string } }
  | { type: "error"; message: string }
  | { type: "turn.completed"; usage: Record<string, unknown> }
  | { type: "turn.failed"; error: { message: string } };

/** Translates a line of `codex exec --json`. */
export function readCodex(event: object): AgentEvent[] {
  const line = event as Line;
  switch (line.type) {
    case "thread.started":
      return [{ type: "session", sessionId: line.thread_id }];
    case "item.started":
      return toolOf(line.item);
    case "item.completed":
      return line.item.type === "agent_message" ? [{ type: "text", text: line.item.text }] : returnOf(line.item);
    case "error": {
      const [, attempt] = line.message.match(/^Reconnecting\.\.\. (\d+)/) ?? [];
      return attempt ? [{ type: "retry", attempt: Number(attempt), fault: faultOf(line.message) }] : [];
    }
    case "turn.completed":
      return [{ type: "report", report: { models: { "": codexUsage(line.usage) }, isPartial: true } }];
    case "turn.failed":
      return [{ type: "report", report: { error: { fault: faultOf(line.error.message) } } }];
    default:
      return [];
  }
}

function toolOf(item: Item): AgentEvent[] {
  if (item.type === "command_execution") return [toolEvent("Bash", item.command)];
  if (item.type === "file_change") return [toolEvent("Edit", item.changes.map(({ path }) => path).join(" "))];
  return item.type === "mcp_tool_call" ? [toolEvent(`mcp__${item.server}__${item.tool}`, item.arguments)] : [];
}

/** A completed item says both what was called and how that went. */
function returnOf({ id, status, ...item }: Item & { id: string; status?: string }): AgentEvent[] {
  const [called] = toolOf(item);
  if (called?.type !== "tool") return [];
  const input = item.type === "command_execution" ? item.command : called.summary;
  return [
    { type: "call", id, tool: called.name, input },
    { type: "return", id, failed: status === "failed", output: outputOf(item) },
  ];
}

function outputOf(item: Item): string {
  if (item.type === "mcp_tool_call") return item.error?.message ?? textOf(item.result?.content);
  return item.type === "command_execution" ? (item.aggregated_output ?? "") : "";
}

export const codexUsage = (counts: Record<string, unknown>) =>
  usageOfInclusive(
    counts.input_tokens,
    counts.output_tokens,
    counts.cached_input_tokens,
    counts.cache_write_input_tokens,
  );

/** codex's own wording, where it names no status. */
const WORDINGS: [RegExp, ErrorCode][] = [
  [/hit your usage limit/i, "RATE_LIMITED"],
  [/hit your spend cap|To use Codex with your ChatGPT plan/, "INSUFFICIENT_BALANCE"],
  [/^Missing environment variable|could not be refreshed/, "KEY_INVALID"],
  [/context window/i, "SUBAGENT_FAILED"],
];

/** codex gives nothing but a message, so the status has to be read out of it. */
function faultOf(text: string): Fault {
  const [, code] = WORDINGS.find(([wording]) => wording.test(text)) ?? [];
  if (code) return { text, code, resetsAt: resetIn(text) };
  const [, status] = text.match(/status:? ([45]\d\d)\b/) ?? [];
  return { text, status: status ? Number(status) : undefined };
}

/** It is "3:04 PM" or "Jan 5th, 2027 3:04 PM", in local time and with the seconds cut off. */
function resetIn(text: string): number | undefined {
  const [, day, year, time] = text.match(/try again at (?:(\w+ \d+)\w\w, (\d{4}) )?(\d+:\d\d [AP]M)/i) ?? [];
  return time ? Date.parse(`${day ? `${day} ${year}` : new Date().toDateString()} ${time}`) + 60_000 : undefined;
}
