import { randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseObject, publish, readIfThere } from "./files.ts";
import type { Message, Saying } from "./messages.ts";
import { RefusedError } from "./refusal.ts";

// An agent reads steers from a folder that only the host writes, and answers through one that the host never trusts.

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

/** The names of the messages in a folder, in order. */
export const jsonFilesIn = (folder: string) =>
  readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (!entry.isDirectory() && /^[\w.-]{1,128}\.json$/.test(entry.name) ? entry.name : []))
    .sort();
