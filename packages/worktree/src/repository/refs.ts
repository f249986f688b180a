import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type LooseRefs, REFLOG_MESSAGE } from "../direct/loose-refs.ts";
import type { GitContext } from "../git/process.ts";
import { GitSession } from "../git/session.ts";

export interface RefUpdate {
  readonly ref: string;
  /** Null deletes it. */
  readonly to: string | null;
  /** The value that the ref must have now; `null` if it must not exist. Left out, any value will do. */
  readonly from?: string | null;
}

const DONE = "commit: ok\n";

function commandOf({ ref, to, from }: RefUpdate): string {
  if (to === null) return `delete ${ref}${from ? ` ${from}` : ""}\n`;
  return from === null ? `create ${ref} ${to}\n` : `update ${ref} ${to}${from ? ` ${from}` : ""}\n`;
}

/** Moves refs. */
export class Refs {
  readonly #session: GitSession;

  constructor(
    context: GitContext,
    private readonly commonDir: string,
    private readonly loose: LooseRefs | undefined,
  ) {
    this.#session = new GitSession(context, ["update-ref", "--no-deref", "-m", REFLOG_MESSAGE, "--stdin"]);
  }

  /** Makes all of the updates, synced, or throws and makes none. */
  update(...updates: RefUpdate[]): Promise<void> {
    return this.updateAfter(Promise.resolve(), ...updates);
  }

  /** The same once `ready` has resolved. Where it can, it shares its wait for the disk with that. */
  async updateAfter(ready: Promise<unknown>, ...updates: RefUpdate[]): Promise<void> {
    // It may fail before it is awaited.
    void Promise.allSettled([ready]);
    const [only, ...more] = updates;
    if (only && more.length === 0 && (await this.loose?.move(only, ready))) return;
    await ready;
    await this.#session.askUntil(`start\n${updates.map(commandOf).join("")}commit\n`, DONE);
  }

  /** Removes the lock files that a killed git left on a ref or a folder of refs. The caller must own them. */
  breakLocks(ref: string): void {
    const path = join(this.commonDir, ref);
    const below = existsSync(`${path}/`) ? readdirSync(path, { recursive: true, encoding: "utf8" }) : [];
    const locks = [`${path}.lock`, ...below.filter((name) => name.endsWith(".lock")).map((name) => join(path, name))];
    for (const lock of locks.filter((lock) => existsSync(lock))) rmSync(lock, { force: true });
  }

  close(): Promise<void> {
    return this.#session.close();
  }
}
