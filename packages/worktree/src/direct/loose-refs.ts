import { appendFileSync, existsSync, linkSync, renameSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { declineOnSystemError, unlessRefused } from "../git/refusals.ts";
import { looseRef } from "../repository/branches.ts";
import type { RefUpdate } from "../repository/refs.ts";
import type { LooseObjects } from "./loose-objects.ts";

const OWN_REF = /^refs\/aw(\/\w[\w-]*)+$/;
const OWN_BRANCH = /^refs\/heads\/aw(\/\w[\w-]*)+$/;

export const REFLOG_MESSAGE = "aw";

/**
 * Moves aw's own refs and branches as git would, with no process. A ref's new file is on the disk before its lock is
 * taken, so the lock is held for no wait, and a kill all but never leaves one behind.
 */
export class LooseRefs {
  /** The last of aw's own refs to be given a file. */
  #last: RefUpdate | undefined;

  private constructor(
    private readonly commonDir: string,
    private readonly store: LooseObjects,
    private readonly signature: () => string,
  ) {}

  /** Undefined if the repository keeps its refs in tables, or starts a reflog for every one. */
  static of(commonDir: string, settings: ReadonlyMap<string, string>, store: LooseObjects, signature: () => string) {
    const logsAll = settings.get("core.logallrefupdates")?.toLowerCase() === "always";
    return settings.has("extensions.refstorage") || logsAll ? undefined : new LooseRefs(commonDir, store, signature);
  }

  /** Moves the ref once `ready` has resolved. False, with nothing changed, if git is needed: to wait for a lock, say. */
  async move(update: RefUpdate, ready?: Promise<unknown>): Promise<boolean> {
    const { ref, to, from } = update;
    const hasReflog = existsSync(join(this.commonDir, "logs", ref));
    // Only git knows whether a ref without a file exists, and whether to start a reflog.
    const isPlain = hasReflog ? from && OWN_BRANCH.test(ref) : from !== null && OWN_REF.test(ref);
    if (!isPlain || !to || to === from || !this.store.has(to)) return false;

    // Git replaces a ref's file and never edits it. Some other tools do edit a branch's, so a branch shares none.
    const twin = !hasReflog && this.#last?.to === to && this.#last.ref !== ref && join(this.commonDir, this.#last.ref);
    using draft = twin ? undefined : await this.store.draft(`${to}\n`).catch(declineOnSystemError);
    await ready;
    const source = twin || draft?.path;
    const isMoved = source !== undefined && unlessRefused(() => this.#swap(source, update, hasReflog)) === true;
    if (isMoved && !hasReflog) this.#last = update;
    return isMoved;
  }

  #swap(source: string, { ref, to, from }: RefUpdate, hasReflog: boolean): boolean {
    const dir = this.commonDir;
    const lock = join(dir, `${ref}.lock`);
    let isMoved = false;
    linkSync(source, lock);
    try {
      const isAsExpected = from ? looseRef(dir, ref) === from : !existsSync(join(dir, ref));
      if (!isAsExpected || looseRef(dir, `${ref}.lock`) !== to) return false;
      if (hasReflog) appendFileSync(join(dir, "logs", ref), `${from} ${to} ${this.signature()}\t${REFLOG_MESSAGE}\n`);
      renameSync(lock, join(dir, ref));
      isMoved = true;
      return true;
    } finally {
      if (!isMoved) unlinkSync(lock);
    }
  }
}
