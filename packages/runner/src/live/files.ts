import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { replaceFile } from "@aw/evidence/store";
import { Journal } from "@aw/journal";

/** What every record of a live run opens with. */
export interface Stamp {
  readonly schema: string;
  readonly at: string;
}

export const stamp = (kind: string): Stamp => ({ schema: `aw/${kind}/v1`, at: new Date().toISOString() });

/** Durably appends what `decide` makes of the records so far, and returns that. No other process writes in between. */
export async function amend<R>(path: string, decide: (earlier: readonly R[]) => R[]): Promise<R[]> {
  const earlier: R[] = [];
  // The usual case, in a run that nobody speaks to.
  const isEmpty = !statSync(path, { throwIfNoEntry: false })?.size;
  let added = isEmpty ? decide([]) : undefined;
  if (added?.length === 0) return added;

  await using journal = await Journal.open<R>(path, { onRecord: (record) => earlier.push(record) });
  // Most calls have nothing to add, and a transaction would replace an empty file that is being watched.
  const known = added ? 0 : earlier.length;
  added ??= decide(earlier);
  if (added.length === 0) return added;
  await journal.transact(() => {
    if (earlier.length > known) added = decide(earlier);
    return { records: added ?? [], commit: () => undefined, rollback: () => undefined };
  });
  return added;
}

/** Makes a file appear whole. It goes with its run, so it need not survive a power cut. */
export function publish(path: string, content: string, draft: string): void {
  replaceFile(path, content, { draft, flush: false });
}

/** The text of a file that goes when its run closes. */
export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Undefined unless `text` is a JSON object. */
export function parseObject<T = Record<string, unknown>>(text = ""): T | undefined {
  try {
    return text.trimStart().startsWith("{") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** The text of a file between two offsets. */
export const readPart = (path: string, from: number, to: number): string => readBytes(path, from, to).toString();

/** The bytes of a file between two offsets, or as many of them as it has. */
export function readBytes(path: string, from: number, to: number): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(to - from);
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, from));
  } finally {
    closeSync(file);
  }
}
