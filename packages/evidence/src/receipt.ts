import {
  closeSync,
  type Dirent,
  existsSync,
  open,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { digest, digestFile } from "./digest.ts";
import { readPlainFile } from "./plain-file.ts";
import { type Receipt, readReceipt, type Statement, signStatement } from "./statement.ts";
import type { PublicKey, SigningKey } from "./store/keys.ts";
import { flush, sync } from "./sync.ts";

export const RECEIPT_FILE = "receipt.json";
const DRAFT_FILE = `${RECEIPT_FILE}.new`;
const KEPT_LIMIT = 64 * 2 ** 20;

const openFile = promisify(open);

/** What a receipt says of its files. */
export type Claim = Pick<Statement, "predicateType" | "predicate">;

/** A file that is not as it was sealed. */
export interface Fault {
  readonly file: string;
  readonly problem: string;
}

/** With what the receipt says, if its signature holds. */
export interface Verification extends Partial<Receipt> {
  readonly faults: Fault[];
  /** The very bytes that were checked, of those files asked for that hold. */
  readonly kept: Map<string, Buffer>;
}

/**
 * Signs every file in `dir` and a predicate about them, and returns the receipt's digest. The receipt appears only
 * once all that it names is on the disk, and `ready` has resolved.
 */
export async function seal(dir: string, claim: Claim, key: SigningKey, ready?: Promise<void>): Promise<string> {
  rmSync(join(dir, DRAFT_FILE), { force: true });
  const entries = entriesOf(dir);
  const paths = [...entries].flatMap(([name, entry]) => (entry.isFile() || entry.isDirectory() ? join(dir, name) : []));
  const draft = openDraft(dir);
  const synced = Promise.all([ready, ...[dirname(dir), ...paths].map(sync)]);
  return await place(dir, draft, receiptFor(dir, entries, claim, key), synced);
}

/** The text of the receipt that {@link seal} would write. */
export function attest(dir: string, claim: Claim, key: SigningKey): Promise<string> {
  return receiptFor(dir, entriesOf(dir), claim, key);
}

/** Puts a receipt in `dir`, whole and durably, once `ready` resolves. Returns its digest. */
export async function placeReceipt(dir: string, receipt: string, ready?: Promise<unknown>): Promise<string> {
  rmSync(join(dir, DRAFT_FILE), { force: true });
  return await place(dir, openDraft(dir), receipt, ready);
}

/** Off the thread, which has files to hash meanwhile. */
const openDraft = (dir: string) => openFile(join(dir, DRAFT_FILE), "wx", 0o400);

async function place(dir: string, draft: Promise<number>, text: Promise<string> | string, ready?: Promise<unknown>) {
  // They may fail while the draft is being opened.
  void Promise.allSettled([text, ready]);
  const file = await draft;
  try {
    writeFileSync(file, await text);
    await flush(file);
  } finally {
    closeSync(file);
  }
  await ready;
  renameSync(join(dir, DRAFT_FILE), join(dir, RECEIPT_FILE));
  await sync(dir);
  return digest(await text);
}

/** The digest of the receipt in `dir`, if it is sealed. */
export function receiptDigest(dir: string): string | undefined {
  const file = join(dir, RECEIPT_FILE);
  return existsSync(file) ? digest(readFileSync(file)) : undefined;
}

/**
 * Checks that a trusted key signed the receipt and that `dir` holds exactly the files that it names. It follows no
 * link. The files in `keep` are handed back, so that a reader need not trust a second reading.
 */
export async function verify(
  dir: string,
  trusted: readonly PublicKey[],
  { keep = [] }: { keep?: readonly string[] } = {},
): Promise<Verification> {
  const kept = new Map<string, Buffer>();
  const receipt = readReceipt(join(dir, RECEIPT_FILE), trusted);
  if (typeof receipt === "string") return { faults: [{ file: RECEIPT_FILE, problem: receipt }], kept };

  const entries = entriesOf(dir);
  const faults: Fault[] = [];
  async function problemWith(name: string, sealed: string): Promise<string | undefined> {
    const entry = entries.get(name);
    if (!entry?.isFile()) return entry ? "is no longer a plain file" : "is missing";
    const bytes = keep.includes(name) ? readPlainFile(`${dir}/${name}`, KEPT_LIMIT) : undefined;
    const found = typeof bytes === "object" ? digest(bytes) : await digestFile(`${dir}/${name}`);
    if (found !== sealed) return "was changed after sealing";
    if (typeof bytes === "object") kept.set(name, bytes);
  }
  for (const { name, digest } of receipt.statement.subject) {
    const problem = await problemWith(name, digest.sha256);
    if (problem) faults.push({ file: name, problem });
    entries.delete(name);
  }
  for (const [file, entry] of entries)
    if (!entry.isDirectory()) faults.push({ file, problem: "was added after sealing" });
  return { ...receipt, faults, kept };
}

/** The plain files that a receipt in `dir` would name. */
export const filesOf = (dir: string): string[] => plainFiles(entriesOf(dir));

type Entries = Map<string, Dirent>;

const plainFiles = (entries: Entries) => [...entries].flatMap(([name, entry]) => (entry.isFile() ? name : [])).sort();

async function receiptFor(dir: string, entries: Entries, claim: Claim, key: SigningKey): Promise<string> {
  const subject: Statement["subject"] = [];
  for (const name of plainFiles(entries)) subject.push({ name, digest: { sha256: await digestFile(join(dir, name)) } });
  return signStatement({ subject, ...claim }, key);
}

// Node's own recursive listing follows links to folders.
function entriesOf(dir: string, prefix = "", entries: Entries = new Map()): Entries {
  for (const entry of readdirSync(`${dir}/${prefix}`, { withFileTypes: true })) {
    const name = prefix + entry.name;
    if (name !== RECEIPT_FILE) entries.set(name, entry);
    if (entry.isDirectory()) entriesOf(dir, `${name}/`, entries);
  }
  return entries;
}
