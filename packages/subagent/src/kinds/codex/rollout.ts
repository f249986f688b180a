import { join } from "node:path";
import type { AgentEvent } from "../../agents/activity.ts";
import type { Diary } from "../adapter.ts";
import { codexUsage } from "./events.ts";

type Counts = Record<string, unknown>;

type Line =
  | { type: "response_item"; payload: { type: string } }
  | { type: "token_usage_record"; payload: { thread_id: string; response_id: string; model: string; usage: Counts } }
  | { type: "event_msg"; payload: { type: string; info?: { total_token_usage: Counts; last_token_usage: Counts } } };

/** `codex exec --json` gives usage only when a turn completes, and none of its subagents'. Each thread's file has every call. */
export const rollouts = (home: string): Diary => ({
  folder: join(home, "sessions"),
  files: /rollout-[^/]*\.jsonl$/,
  readerOf(path) {
    let [continues, hasRecords] = [false, false];
    function counted(call: string, counts: Counts, model?: string): AgentEvent[] {
      const event = { type: "tokens", call: `${path} ${call}`, model, usage: codexUsage(counts), continues } as const;
      continues = false;
      return [event];
    }
    return (event) => {
      const { type, payload } = event as Line;
      if (type === "response_item") continues ||= payload.type.endsWith("_call");
      if (type === "token_usage_record") {
        hasRecords = true;
        // A forked thread starts with a copy of its parent's.
        return path.includes(payload.thread_id) ? counted(payload.response_id, payload.usage, payload.model) : [];
      }
      // Older versions have only this, which comes once the call's tools have returned, and may be repeated.
      const info = type === "event_msg" && payload.type === "token_count" && !hasRecords && payload.info;
      return info ? counted(String(info.total_token_usage.total_tokens), info.last_token_usage) : [];
    };
  },
});
