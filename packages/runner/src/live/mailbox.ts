import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  unlinkSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseObject, publish, readIfThere } from "./files.ts";
import type { Message, Saying } from "./messages.ts";
import { RefusedError } from "./refusal.ts";

// An agent reads steers from a folder that only the host writes, and answers through one that the host never trusts.

/** Room for the longest message, with every character escaped. */
const INTENT_BYTES = 128 * 1024;
const INTENTS_AT_ONCE = 256;
const TAKING = { patienceMs: 30_000, pollMs: 5 };

/** What an agent can say. */
export type Intent = Saying & { readonly kind: "progress" | "ack" | "task_complete" };

export const steerFile = (inbox: string, { sequence, message_id }: Message) =>
  join(inbox, `${String(sequence).padStart(8, "0")}-${message_id}.json`);

export const refusalFile = (inbox: string, name: string) => join(inbox, `.${name}.refused`);

/** In a run: the steers that await an acknowledgement, oldest first. */
export const readInbox = (inbox: string): Message[] =>
  jsonFilesIn(inbox).flatMap((name) => parseObject<Message>(readIfThere(join(inbox, name))) ?? []);

/** In a run: says something, and resolves once the host has journalled it. */
export async function handIn({ inbox, outbox }: { inbox: string; outbox: string }, intent: Intent): Promise<void> {
  const name = `${Date.now()}-${randomUUID()}.json`;
  const file = join(outbox, name);
  publish(file, JSON.stringify({ schema: "aw/intent/v1", ...intent }), `${file}.draft`);
  for (const start = Date.now(); existsSync(file); await sleep(TAKING.pollMs)) {
    if (Date.now() - start > TAKING.patienceMs) throw new RefusedError(`The run's owner has not taken ${file} yet.`);
  }
  const refusal = readIfThere(refusalFile(inbox, name));
  if (refusal) throw new RefusedError(refusal);
}

/** On the host: the next files of an outbox, by name. `intent` is missing if the file is not one. */
export function collectIntents(outbox: string): { name: string; intent?: Intent }[] {
  if (!lstatSync(outbox, { throwIfNoEntry: false })?.isDirectory()) return [];
  return jsonFilesIn(outbox)
    .slice(0, INTENTS_AT_ONCE)
    .map((name) => ({ name, intent: intentIn(parseObject(readPlainFile(join(outbox, name)))) }));
}

/** Removes one name, and never what is below it: the agent could swap a folder for a link meanwhile. */
export function discardIntent(outbox: string, name: string): void {
  try {
    unlinkSync(join(outbox, name));
  } catch (error) {
    if (!["ENOENT", "EISDIR", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

const jsonFilesIn = (folder: string) =>
  readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (!entry.isDirectory() && /^[\w.-]{1,128}\.json$/.test(entry.name) ? entry.name : []))
    .sort();

/** Follows no link, waits on no pipe, and reads a bounded amount. */
function readPlainFile(path: string): string | undefined {
  let file: number;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    if (!fstatSync(file).isFile()) return undefined;
    const bytes = Buffer.allocUnsafe(INTENT_BYTES);
    return bytes.toString("utf8", 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

function intentIn({ kind, content = "", correlation_id, state = "applied" }: Record<string, unknown> = {}) {
  if (typeof content !== "string") return undefined;
  if (kind === "progress" || kind === "task_complete") return { kind, content } as const;
  const isAck = kind === "ack" && typeof correlation_id === "string" && (state === "applied" || state === "rejected");
  return isAck ? ({ kind, content, correlation_id, state } as const) : undefined;
}
