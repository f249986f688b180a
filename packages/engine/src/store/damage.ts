import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { verifyJournals } from "@aw/evidence/store";
import { JournalError } from "@aw/journal";
import { rootOf } from "../teams/names.ts";
import type { Places } from "./places.ts";

export const damaged = (path: string, problem: string, cause?: unknown): JournalError =>
  new JournalError("JOURNAL_DAMAGED", `${problem}. Restore the file from a backup.`, { path, cause });

/**
 * Throws what reading a board threw, or names its cause. For speed, records are not validated as they are replayed, so
 * a value that damage has left as JSON of the wrong type fails only where it is used. The receipt tells that from a
 * fault in aw. Its signature does not matter here, since nothing is accepted.
 */
export function blameDamage({ dir, name }: Places, error: unknown): never {
  if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
  const teams = readdirSync(dirname(dir)).flatMap((other) => (rootOf(other) === name ? join(dirname(dir), other) : []));
  for (const board of [dir, ...teams].filter((board) => existsSync(join(board, "receipt.json")))) {
    const { payload } = JSON.parse(readFileSync(join(board, "receipt.json"), "utf8"));
    const [fault] = verifyJournals(board, JSON.parse(Buffer.from(payload, "base64").toString())).faults;
    if (fault) throw damaged(join(board, fault.file), `this journal ${fault.problem}, and cannot be read`, error);
  }
  throw error;
}
