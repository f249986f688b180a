import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isLocked, tryLock } from "@aw/journal";
import { RECEIPT_FILE } from "./receipt.ts";

const outcomeOf = (dir: string) => join(dir, "outcome.json");

/** Says that a live process is sealing the run in `dir`. Take it before writing the outcome, and keep it until the receipt is there. */
export const beginSealing = (dir: string): Disposable | undefined => tryLock(outcomeOf(dir));

/** Whether a run has ended, has no receipt, and has nobody at work on one. */
export function lacksReceipt(dir: string): boolean {
  // In the order in which a sealer changes them. The outcome is empty until its lock is held.
  const hasEnded = Boolean(statSync(outcomeOf(dir), { throwIfNoEntry: false })?.size);
  return hasEnded && !isLocked(outcomeOf(dir)) && !existsSync(join(dir, RECEIPT_FILE));
}
