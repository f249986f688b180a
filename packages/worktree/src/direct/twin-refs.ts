import { existsSync, linkSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unlessRefused } from "../git/refusals.ts";
import { looseRef } from "../repository/branches.ts";
import type { RefUpdate } from "../repository/refs.ts";

// Git replaces a ref's file and never edits it. Some other tools do edit a branch's, so only aw's own refs share one.
const OWN_REF = /^refs\/aw(\/\w[\w-]*)+$/;

/**
 * Moves a ref to where the last new ref was put, by linking that one's file, which git has synced. That takes no
 * process, no new file and no wait for the disk.
 */
export class TwinRefs {
  #last: RefUpdate | undefined;

  constructor(private readonly commonDir: string) {}

  /** Git has made this update. */
  note(update: RefUpdate): void {
    if (OWN_REF.test(update.ref)) this.#last = update;
  }

  /** Whether `move` is worth trying. */
  suits({ ref, to, from }: RefUpdate): boolean {
    return Boolean(to && from) && to !== from && to === this.#last?.to && OWN_REF.test(ref);
  }

  /** Locks, compares and swaps as git does. False, with nothing changed, if git is needed: to wait for a lock, say. */
  move({ ref, to, from }: RefUpdate): boolean {
    const dir = this.commonDir;
    const [twin, file, lock] = [join(dir, this.#last?.ref ?? ""), join(dir, ref), join(dir, `${ref}.lock`)];
    const hasReflog = existsSync(join(dir, "logs", ref));
    if (hasReflog || !succeeds(() => linkSync(twin, lock))) return false;
    const isAsExpected = looseRef(dir, `${ref}.lock`) === to && looseRef(dir, ref) === from;
    const isMoved = isAsExpected && succeeds(() => renameSync(lock, file));
    if (!isMoved) rmSync(lock);
    return isMoved;
  }
}

const succeeds = (act: () => void): boolean =>
  unlessRefused(() => {
    act();
    return true;
  }) ?? false;
