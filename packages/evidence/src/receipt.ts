import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { digest, digestFile } from "./digest.ts";
import { type Envelope, envelopeSchema, openEnvelope, signEnvelope } from "./envelope.ts";
import type { PublicKey, SigningKey } from "./keys.ts";
import { sync } from "./sync.ts";

export const RECEIPT_FILE = "receipt.json";
const PAYLOAD_TYPE = "application/vnd.in-toto+json";

const statementSchema = z.object({
  _type: z.literal("https://in-toto.io/Statement/v1"),
  subject: z.array(z.object({ name: z.string(), digest: z.object({ sha256: z.string() }) })),
  predicateType: z.string(),
  predicate: z.record(z.string(), z.unknown()),
});

type Statement = z.infer<typeof statementSchema>;

/** A file that is not as it was sealed. */
export interface Fault {
  readonly file: string;
  readonly problem: string;
}

export interface Verification {
  readonly faults: Fault[];
  /** What the receipt says, if its signature holds. */
  readonly statement?: Statement;
}

/**
 * Signs every file in `dir` and a predicate about them, and returns the receipt's digest. The receipt appears only
 * once all that it names is on the disk.
 */
export async function seal(
  dir: string,
  claim: Pick<Statement, "predicateType" | "predicate">,
  key: SigningKey,
): Promise<string> {
  const draft = join(dir, `${RECEIPT_FILE}.new`);
  rmSync(draft, { force: true });
  const names = entriesOf(dir);
  const synced = Promise.all([dirname(dir), ...names.map((name) => join(dir, name))].map(sync));
  const written = subjectsOf(dir, names).then(async (subject) => {
    const statement: Statement = { _type: statementSchema.shape._type.value, subject, ...claim };
    const receipt = receiptText(signEnvelope(PAYLOAD_TYPE, JSON.stringify(statement), key));
    writeFileSync(draft, receipt, { mode: 0o400 });
    await sync(draft);
    return digest(receipt);
  });
  const [receiptDigest] = await Promise.all([written, synced]);
  renameSync(draft, join(dir, RECEIPT_FILE));
  await sync(dir);
  return receiptDigest;
}

/** The digest of the receipt in `dir`, if it is sealed. */
export function receiptDigest(dir: string): string | undefined {
  const file = join(dir, RECEIPT_FILE);
  return existsSync(file) ? digest(readFileSync(file)) : undefined;
}

/** Checks that a trusted key signed the receipt and that `dir` holds exactly the files that it names. */
export async function verify(dir: string, trusted: readonly PublicKey[]): Promise<Verification> {
  const statement = readStatement(join(dir, RECEIPT_FILE), trusted);
  if (typeof statement === "string") return { faults: [{ file: RECEIPT_FILE, problem: statement }] };

  const sealed = new Map(statement.subject.map((subject) => [subject.name, subject.digest.sha256]));
  const faults: Fault[] = [];
  for (const file of new Set([...sealed.keys(), ...entriesOf(dir).filter((name) => name !== RECEIPT_FILE)])) {
    const problem = await problemWith(join(dir, file), sealed.get(file));
    if (problem) faults.push({ file, problem });
  }
  return { faults, statement };
}

/** The statement, or what is wrong with the receipt. */
function readStatement(file: string, trusted: readonly PublicKey[]): Statement | string {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return "is missing";
  const text = readFileSync(file, "utf8");
  let envelope: Envelope;
  try {
    envelope = envelopeSchema.parse(JSON.parse(text));
  } catch {
    return "is not a receipt";
  }
  if (text !== receiptText(envelope) || envelope.payloadType !== PAYLOAD_TYPE) return "was changed after sealing";
  const payload = openEnvelope(envelope, trusted);
  return payload ? statementSchema.parse(JSON.parse(payload)) : "has no valid signature from a trusted key";
}

async function problemWith(path: string, sealed: string | undefined): Promise<string | undefined> {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return "is missing";
  if (!sealed) return stats.isDirectory() ? undefined : "was added after sealing";
  if (!stats.isFile()) return "is no longer a plain file";
  return (await digestFile(path)) === sealed ? undefined : "was changed after sealing";
}

function subjectsOf(dir: string, names: readonly string[]): Promise<Statement["subject"]> {
  const files = names.filter((name) => lstatSync(join(dir, name)).isFile());
  return Promise.all(files.map(async (name) => ({ name, digest: { sha256: await digestFile(join(dir, name)) } })));
}

const entriesOf = (dir: string) => readdirSync(dir, { recursive: true, encoding: "utf8" }).sort();

const receiptText = (envelope: Envelope) => `${JSON.stringify(envelope)}\n`;
