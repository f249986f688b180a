import type { Activity, AgentEvent, ToolOutput } from "../agents/activity.ts";
import type { Agent } from "../agents/agent.ts";
import { soundEvent } from "../agents/sound.ts";
import { sumUsage } from "../results/usage.ts";
import type { Adapter } from "./adapter.ts";
import { adapterFor } from "./added.ts";
import { readClaude } from "./claude/events.ts";
import { launchClaude } from "./claude/launch.ts";
import { claudeSpeech } from "./claude/speech.ts";
import { readCodex } from "./codex/events.ts";
import { launchCodex } from "./codex/launch.ts";
import { command } from "./command.ts";
import { addedKind } from "./registry.ts";
import { suitsClaude, suitsCodex } from "./schemas.ts";

const BUILT_IN = new Map<string, Adapter>(
  Object.entries({
    claude: {
      launch: launchClaude,
      read: readClaude,
      speech: claudeSpeech,
      takesSchema: suitsClaude,
      unknownResume: /No conversation found/,
    },
    codex: { launch: launchCodex, read: readCodex, takesSchema: suitsCodex, unknownResume: /no rollout found/ },
    command,
  }),
);

/** An unknown kind is read as a command, so that the log of a run outlives its plugin. */
export function adapterOf(kind: Agent["kind"]): Adapter {
  const added = addedKind(kind);
  return BUILT_IN.get(kind) ?? (added ? adapterFor(added) : command);
}

/** A line that is not an event, such as a warning or the torn end of a log, yields nothing. */
export function eventsIn({ read }: Pick<Adapter, "read">, line: string): AgentEvent[] {
  if (!read || !line.startsWith("{")) return [];
  try {
    return read(JSON.parse(line)).flatMap(soundEvent);
  } catch {
    return [];
  }
}

/** What one line of a stored log says that the agent did. */
export function readActivity(kind: Agent["kind"], line: string): (Activity | ToolOutput)[] {
  const adapter = adapterOf(kind);
  if (!adapter.read) return [{ type: "text", text: line }];
  return eventsIn(adapter, line).flatMap((event): (Activity | ToolOutput)[] => {
    if (event.type === "session" || event.type === "tool" || event.type === "text") return [event];
    if (event.type === "return") return [{ type: "result", failed: event.failed, text: event.output }];
    if (event.type !== "report" || !event.report.models) return [];
    const { models, costUsd = null } = event.report;
    return [{ type: "usage", usage: sumUsage(Object.values(models)), costUsd }];
  });
}
