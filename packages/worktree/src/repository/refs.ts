import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TwinRefs } from "../direct/twin-refs.ts";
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
  readonly #twins: TwinRefs;

  constructor(
    context: GitContext,
    private readonly commonDir: string,
  ) {
    this.#session = new GitSession(context, ["update-ref", "--no-deref", "-m", "aw", "--stdin"]);
    this.#twins = new TwinRefs(commonDir);
  }

  /** Makes all of the updates, synced, or throws and makes none. */
  async update(...updates: RefUpdate[]): Promise<void> {
    await this.#session.askUntil(`start\n${updates.map(commandOf).join("")}commit\n`, DONE);
    for (const update of updates) this.#twins.note(update);
  }

  /** Locks and syncs at once, and moves the ref only when `ready` has resolved, so that the two share their wait. */
  async updateAfter(ready: Promise<unknown>, update: RefUpdate): Promise<void> {
    if (this.#twins.suits(update)) {
      await ready;
      if (this.#twins.move(update)) return;
    }
    const commit = ready.then(() => "commit\n");
    // The session may be busy when it fails.
    void Promise.allSettled([commit]);
    await this.#session.askUntil(`start\n${commandOf(update)}prepare\n`, DONE, commit);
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
