import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@aw/evidence";
import type { Lock } from "@aw/journal";
import { InputError } from "../input/error.ts";
import { takeLock } from "../store/lock-waits.ts";
import type { Home } from "../store/places.ts";
import { isSealed } from "./describe.ts";
import { isId } from "./records.ts";
import { settleJob } from "./status.ts";

// A launched run's patch holds whatever changed in its checkout, so a checkout has one at a time. A file names the
// last job that was launched in each.

const tenancyOf = ({ stateDir }: Home, root: string) => join(stateDir, "checkouts", digest(root).slice(0, 16));

/** Throws if a launched job other than `id` is at work in the checkout. One whose owner died is ended first. */
export async function requireVacant(home: Home, root: string, id: string): Promise<void> {
  const file = tenancyOf(home, root);
  const last = existsSync(file) ? readFileSync(file, "utf8") : "";
  const tenant = isId(last) && last !== id ? await settleJob(home, last) : undefined;
  if (!tenant || isSealed(home, tenant)) return;
  throw new InputError(
    "REFUSED",
    `The run "${tenant.tags.label}" is at work in ${root}, and each patch would hold the other's edits. ` +
      `Give this one its own checkout with "aw worktree create", or "aw wait ${last}" first.`,
  );
}

/** Takes the checkout for a job. Release the lock once its attempt is on record. */
export async function occupy(home: Home, root: string, id: string): Promise<Lock> {
  const lock = await takeLock(`${tenancyOf(home, root)}.lock`);
  try {
    await requireVacant(home, root, id);
    writeFileSync(tenancyOf(home, root), id);
    return lock;
  } catch (error) {
    lock.release();
    throw error;
  }
}
