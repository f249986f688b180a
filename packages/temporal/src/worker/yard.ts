import { existsSync, mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { digest, type Person, type SigningKey } from "@aw/evidence";
import { tryLock } from "@aw/journal";
import { endRun, type LiveHost, type Patrol, RunFolder } from "@aw/runner";
import type { Machine } from "@aw/runner/remote";
import { Depot, Repository, removePath, WorktreePool } from "@aw/worktree";
import { boardRefsOf, mailRefOf, type Order, runRefOf, type Ticket } from "../protocol.ts";

const SNAPSHOT_REFS = "refs/aw/runs";
/** A board's worktrees, caches and conversations go when it has sent nothing for this long. */
const KEPT_MS = 3 * 24 * 3600_000;

interface YardOptions {
  readonly stateDir: string;
  readonly remote: string;
  readonly env: NodeJS.ProcessEnv;
  readonly key: SigningKey;
  readonly patrol: Patrol;
  readonly copyFrom: string;
  readonly machine: Machine;
}

interface Berth {
  readonly host: Promise<LiveHost>;
  runs: number;
  /** Whether it has had no run since it was last looked at. */
  wasIdle: boolean;
}

const namesIn = (dir: string) => (existsSync(dir) ? readdirSync(dir) : []);

const isOld = (dir: string) => Date.now() - (statSync(dir, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_MS;

/** A worker's own files: one mirror of the remote, and a pool of worktrees for each board. */
export class Yard implements AsyncDisposable {
  readonly runsDir: string;
  readonly #berths = new Map<string, Berth>();
  #closing: Promise<unknown> = Promise.resolve();
  #depot: Promise<Depot> | undefined;

  private constructor(
    private readonly dir: string,
    private readonly lock: Disposable,
    private readonly options: YardOptions,
  ) {
    this.runsDir = join(dir, "runs");
  }

  /** Takes the first folder that no other worker on this machine has, and clears what a dead one left in it. */
  static async open(options: YardOptions): Promise<Yard> {
    for (let number = 1; ; number++) {
      const dir = join(options.stateDir, "workers", `${digest(options.remote).slice(0, 12)}-${number}`);
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      const lock = tryLock(join(dir, "worker.lock"));
      if (!lock) continue;
      const yard = new Yard(dir, lock, options);
      await Promise.all(namesIn(yard.runsDir).map((run) => endRun(run, new RunFolder(yard.runsDir, run))));
      removePath(yard.runsDir);
      return yard;
    }
  }

  /** The mirror. `like` is any of the remote's object ids. */
  depot(like: string): Promise<Depot> {
    const { remote, env } = this.options;
    this.#depot ??= Depot.open({ dir: join(this.dir, "mirror"), remote, env, like }).catch((error) => {
      this.#depot = undefined;
      throw error;
    });
    return this.#depot;
  }

  /** Where the order's board works. Dispose of it when the run is over. */
  async berth({ board, user }: Order, depot: Depot): Promise<{ host: LiveHost; dir: string } & Disposable> {
    // A user's name is part of a host, and may change between runs.
    const name = `${board}-${digest(JSON.stringify(user)).slice(0, 8)}`;
    const dir = join(this.dir, "boards", name);
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    utimesSync(dir, new Date(), new Date());
    const berth = this.#berths.get(name) ?? {
      host: this.#hostAt(dir, depot, user),
      runs: 0,
      wasIdle: false,
    };
    this.#berths.set(name, berth);
    berth.runs++;
    berth.wasIdle = false;
    return { host: await berth.host, dir, [Symbol.dispose]: () => void berth.runs-- };
  }

  /** Forgets a run. Its base is kept, so that the next fetch brings only what is new. */
  async discard(ticket: Ticket, depot: Depot, base: string): Promise<void> {
    removePath(join(this.runsDir, ticket.run));
    const gone = [runRefOf(ticket), mailRefOf(ticket), `${SNAPSHOT_REFS}/${ticket.run}`];
    const deletions = gone.map((ref) => ({ ref, to: "0".repeat(base.length) }));
    await depot.repository.refs.update({ ref: `${boardRefsOf(ticket.board)}/base`, to: base }, ...deletions);
  }

  /** Tears down the slots, and ends the git processes, of the boards that have had no run since the last call. */
  async closeIdle(): Promise<void> {
    const idle = [...this.#berths].filter(([, { wasIdle }]) => wasIdle);
    for (const berth of this.#berths.values()) berth.wasIdle = berth.runs === 0;
    await this.#close(idle);
  }

  /** Frees the disk of the boards that are long gone, and of the runs that were delivered. */
  async tidy(): Promise<void> {
    for (const name of namesIn(join(this.dir, "boards")).filter((name) => !this.#berths.has(name))) {
      const dir = join(this.dir, "boards", name);
      if (isOld(dir)) removePath(dir);
    }
    await (await this.#depot)?.compact();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.#closing, this.#close([...this.#berths])]);
    await (await this.#depot)?.[Symbol.asyncDispose]();
    this.lock[Symbol.dispose]();
  }

  #close(berths: readonly [string, Berth][]): Promise<unknown> {
    const closings = berths.map(async ([name, berth]) => {
      this.#berths.delete(name);
      const host = await berth.host;
      await this.options.machine.closeSlots(host);
      await host.repository[Symbol.asyncDispose]();
    });
    // Only for waiting on. A failure goes to the caller.
    this.#closing = Promise.allSettled([this.#closing, ...closings]);
    return Promise.all(closings);
  }

  async #hostAt(dir: string, depot: Depot, user: Order["user"]): Promise<LiveHost> {
    const { key, patrol, copyFrom, stateDir } = this.options;
    // One pool at a time may use a folder.
    await this.#closing;
    const env = actingFor(user, this.options.env);
    const repository = await Repository.open(depot.repository.location, { env, scratch: join(dir, "scratch") });
    const worktrees = new WorktreePool(repository, join(dir, "worktrees"));
    // Two workers on one machine share its ports and its services.
    const shared = { locksDir: join(stateDir, "locks") };
    const own = { runsDir: this.runsDir, snapshotRefs: SNAPSHOT_REFS };
    return { repository, worktrees, key, env, patrol, copyFrom, ...shared, ...own };
  }
}

/** The environment in which git takes the user to be the coordinator's, so contracts and commits name that person. */
function actingFor(user: Person | null, { GIT_AUTHOR_NAME: _, GIT_AUTHOR_EMAIL: __, ...env }: NodeJS.ProcessEnv) {
  const settings = Object.entries({
    "user.name": user?.name ?? "",
    "user.email": user?.email ?? "",
    "user.signingkey": user?.signing_key ?? "",
    "gpg.format": "ssh",
  });
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...env, ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + settings.length) };
}
