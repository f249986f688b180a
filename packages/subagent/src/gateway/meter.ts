import { randomUUID } from "node:crypto";
import type { AgentEvent } from "../agents/activity.ts";
import { Lines } from "../agents/lines.ts";
import { usageOfInclusive } from "../results/usage.ts";

/** Reads the usage out of a Responses stream. codex reports its own only when it has finished, too late for a cap. */
export function meterResponses(onEvent: (event: AgentEvent) => void): (chunk: Buffer) => void {
  const call = randomUUID();
  let continues = false;
  const lines = new Lines((line) => {
    continues ||= /"(function|custom_tool)_call"/.test(line);
    if (!line.startsWith("data:") || !line.includes('"usage"')) return;
    const used = JSON.parse(line.slice("data:".length)).response?.usage;
    if (!used) return;
    const usage = usageOfInclusive(used.input_tokens, used.output_tokens, used.input_tokens_details?.cached_tokens);
    onEvent({ type: "tokens", call, usage, continues });
  });
  return (chunk) => lines.push(chunk);
}
