import { lstatSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { Journal } from "@aw/journal";
import * as z from "zod";
import { canonicalJson } from "./canonical.ts";
import { digest } from "./digest.ts";
import { isSigned, signatureOf, signatureSchema } from "./envelope.ts";
import { parseRecord } from "./json.ts";
import { readPlainFile } from "./plain-file.ts";
import type { Fault } from "./receipt.ts";
import { replaceFile } from "./replace-file.ts";
import type { PublicKey, SigningKey } from "./store/keys.ts";

const PAYLOAD_TYPE = "application/vnd.aw.link+json";
const LIMIT = 64 * 2 ** 20;

const linkSchema = z.strictObject({
  schema: z.literal("aw/link/v1"),
  sequence: z.number(),
  /** The digest of the line before. */
  previous: z.string().nullable(),
  record: z.record(z.string(), z.unknown()),
  signature: signatureSchema,
});

type Link = z.infer<typeof linkSchema>;

/** A chain's records up to its first fault. */
export interface Chain {
  readonly records: Link["record"][];
  readonly fault?: Fault;
}

/** A chain cannot show by itself that its end is gone, so a copy of its last line is kept beside it. */
export const headFileOf = (path: string) => `${path}.head`;

/** Reads a journal in which each line is signed and holds the digest of the one before. A missing one is empty. */
export function readChain(path: string, trusted: readonly PublicKey[]): Chain {
  if (isAbsent(headFileOf(path)) && isAbsent(path)) return { records: [] };
  // The head is written last, so it is read first.
  const head = readPlainFile(headFileOf(path), LIMIT);
  const bytes = readPlainFile(path, LIMIT);
  const records: Chain["records"] = [];
  const broken = (file: string, problem: string) => ({ records, fault: { file, problem } });
  if (bytes === "is missing" && head === "is missing") return { records };
  if (typeof bytes === "string") return broken(path, bytes);

  // What follows the last newline is an append that a crash cut short.
  const lines = bytes.toString().split("\n").slice(0, -1);
  for (const [index, line] of lines.entries()) {
    const link = parseRecord(linkSchema, line);
    const problem = link && JSON.stringify(link) === line ? problemWith(link, lines[index - 1], trusted) : "is damaged";
    if (problem || !link) return broken(path, `has a line, number ${index + 1}, that ${problem}`);
    records.push(link.record);
  }
  // A first record that has lost its newline looks like one that a crash cut short, and must not vanish.
  if (head === "is missing" && lines.length === 0 && bytes.length > 0) return broken(path, "has no whole line");
  // A crash can leave the head a line behind.
  if (head === "is missing" && lines.length <= 1) return { records };
  if (typeof head === "string") return broken(headFileOf(path), head);
  const isKnown = lines.some((line) => `${line}\n` === head.toString());
  return isKnown ? { records } : broken(path, `lacks the line that ${headFileOf(path)} holds`);
}

/** Most runs have no chain, and a failed read costs ten times this, for its exception. */
function isAbsent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    // Reading it names the fault.
    return false;
  }
}

function problemWith({ signature, ...link }: Link, before: string | undefined, trusted: readonly PublicKey[]) {
  if (!isSigned(PAYLOAD_TYPE, canonicalJson(link), signature, trusted))
    return "has no valid signature from a trusted key";
  return link.previous === (before === undefined ? null : digest(before))
    ? undefined
    : "does not follow the one before";
}

/**
 * Adds the record that `next` returns, durably. `next` runs while no other process can add one, so it can read the
 * chain and throw to add nothing.
 */
export async function extendChain(path: string, key: SigningKey, next: () => Link["record"]): Promise<void> {
  const links: Link[] = [];
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await using journal = await Journal.open<Link>(path, { onRecord: (link) => links.push(link) });
  await journal.transact(() => {
    const last = links.at(-1);
    const body = {
      schema: linkSchema.shape.schema.value,
      sequence: (last?.sequence ?? 0) + 1,
      previous: last ? digest(JSON.stringify(last)) : null,
      record: next(),
    };
    const link = { ...body, signature: signatureOf(PAYLOAD_TYPE, canonicalJson(body), key) };
    const head = headFileOf(path);
    const commit = () => replaceFile(head, `${JSON.stringify(link)}\n`, { draft: `${head}.new` });
    return { records: [link], commit, rollback: () => undefined };
  });
}
