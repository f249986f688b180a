import type { LedgerRecord } from "@aw/engine";
import { snakeCased } from "./snake-case.ts";

/** The ledger's short names for what has another name in all other JSON. */
const NAMES: Record<string, string> = { receipt: "receipt_sha256", number: "attempt", digest: "sha256" };

/** A board's event as commands print it. */
export function eventJson(record: LedgerRecord): unknown {
  const fields = Object.entries(record).map(([key, value]) => [NAMES[key] ?? key, value]);
  const event = { ...Object.fromEntries(fields), schema: "aw/event/v1" };
  if (record.type === "engine-ended") return { ...event, branch: undefined, commit: record.branch };
  if (record.type === "opened") return snakeCased({ ...event, board: undefined, id: record.board });
  return snakeCased(event);
}
