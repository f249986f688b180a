import { randomUUID } from "node:crypto";
import type { AgentEvent } from "../agents/activity.ts";
import { Lines } from "../agents/lines.ts";
import { eventsIn } from "../kinds/index.ts";
import { messagesUsage, usageOfInclusive } from "../results/usage.ts";

type Counts = Record<string, unknown>;
type Listener = (event: AgentEvent) => void;

function meter(onEvent: Listener, read: (event: object) => AgentEvent[], onLine?: (line: string) => void) {
  const lines = new Lines((line) => {
    onLine?.(line);
    if (!line.startsWith("data:") || !line.includes('"usage"')) return;
    eventsIn({ read }, line.slice("data:".length).trim()).forEach(onEvent);
  });
  return (chunk: Buffer) => lines.push(chunk);
}

/** Reads the usage out of a Responses stream. codex reports its own only when it has finished, too late for a cap. */
export function meterResponses(onEvent: Listener): (chunk: Buffer) => void {
  const call = randomUUID();
  let continues = false;
  function read({ response }: { response?: { usage?: Counts & { input_tokens_details?: Counts } } }): AgentEvent[] {
    if (!response?.usage) return [];
    const { input_tokens, output_tokens, input_tokens_details: cache } = response.usage;
    const usage = usageOfInclusive(input_tokens, output_tokens, cache?.cached_tokens, cache?.cache_write_tokens);
    return [{ type: "tokens", call, usage, continues }];
  }
  return meter(onEvent, read, (line) => {
    continues ||= /"(function|custom_tool)_call"/.test(line);
  });
}

/** Reads the usage out of a Messages stream. claude's own stream lacks its subagents' output and its side calls. */
export function meterMessages(onEvent: Listener): (chunk: Buffer) => void {
  let opened: { id?: string; model?: string } = {};
  return meter(onEvent, ({ message, usage }: { message?: typeof opened & { usage?: Counts }; usage?: Counts }) => {
    opened = message ?? opened;
    const counts = message?.usage ?? usage;
    return counts ? [{ type: "tokens", call: opened.id ?? "", model: opened.model, usage: messagesUsage(counts) }] : [];
  });
}
