import { lstatSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { readPlainFile } from "@aw/evidence";
import { parseObject } from "../live/files.ts";
import { type Intent, jsonFilesIn } from "../live/mailbox.ts";

/** Room for the longest message, with every character escaped. */
const INTENT_BYTES = 128 * 1024;
const INTENTS_AT_ONCE = 256;

/** The next files of an outbox, by name. `intent` is missing if the file is not one. */
export function collectIntents(outbox: string): { name: string; intent?: Intent }[] {
  if (!lstatSync(outbox, { throwIfNoEntry: false })?.isDirectory()) return [];
  return jsonFilesIn(outbox)
    .slice(0, INTENTS_AT_ONCE)
    .map((name) => {
      const bytes = readPlainFile(join(outbox, name), INTENT_BYTES);
      return { name, intent: typeof bytes === "string" ? undefined : intentIn(parseObject(bytes.toString())) };
    });
}

/** Removes one name, and never what is below it: the agent could swap a folder for a link meanwhile. */
export function discardIntent(outbox: string, name: string): void {
  try {
    unlinkSync(join(outbox, name));
  } catch (error) {
    if (!["ENOENT", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function intentIn({ kind, content = "", correlation_id, state = "applied" }: Record<string, unknown> = {}) {
  if (typeof content !== "string") return undefined;
  if (kind === "progress" || kind === "task_complete") return { kind, content } as const;
  const isAck = kind === "ack" && typeof correlation_id === "string" && (state === "applied" || state === "rejected");
  return isAck ? ({ kind, content, correlation_id, state } as const) : undefined;
}
