import { setTimeout as sleep } from "node:timers/promises";
import { type Birth, type LiveProcess, type ProcessRef, table } from "./table.ts";

const TERM_GRACE_MS = 2000;
/** Only a process stuck in the kernel outlasts SIGKILL for this long. */
const KILL_PATIENCE_MS = 30_000;
const LOADING_PATIENCE_MS = 1000;
const LONGEST_PAUSE_MS = 50;

/** How to tell a family of processes from all others. */
interface Family {
  /** Text in the environment of every member that has not cleared it. */
  mark: string;
  leaders: readonly ProcessRef[];
  /** Known to the process that spawned the leader, whose group therefore cannot be a stranger's. */
  birth?: Birth;
}

/**
 * Ends what is left of a run, from any process, and resolves when it is dead. Processes are found by `AW_RUN_ID` in
 * their environment and as relatives of `spawned`. A pid that another process has taken over is left alone.
 */
export function endProcesses({ runId, spawned = [] }: { runId: string; spawned?: ProcessRef[] }): Promise<void> {
  return endFamily({ mark: table.variable("AW_RUN_ID", runId), leaders: spawned });
}

/** Sends SIGTERM, then SIGKILL after a grace, until no member is left. */
export async function endFamily(family: Family, graceMs = TERM_GRACE_MS): Promise<void> {
  const start = performance.now();
  const census = new Census(family);
  for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const { members, unsure } = await census.take();
    const waited = performance.now() - start;
    if (members.length === 0 && (!unsure || waited > LOADING_PATIENCE_MS)) return;
    if (waited > graceMs + KILL_PATIENCE_MS) {
      throw new Error(`Processes ${members.map(({ pid }) => pid).join(", ")} survive SIGKILL. Check for a hung disk.`);
    }
    if (waited >= graceMs) for (const member of members) census.signal(member, "SIGKILL");
    else census.warn(members);
    await sleep(pause);
  }
}

/** Remembers members between scans, since one may lose the parent that gave it away. */
class Census {
  readonly #family: Family;
  readonly #groups = new Set<number>();
  readonly #known = new Set<string>();
  readonly #warned = new Set<string>();
  readonly #unreachable = new Set<string>();

  constructor(family: Family) {
    this.#family = family;
    if (family.birth) this.#groups.add(family.birth.leader.pid);
  }

  async take(): Promise<{ members: LiveProcess[]; unsure: boolean }> {
    const { mark, leaders, birth } = this.#family;
    const others = withoutSelf(await table.list(birth)).filter((live) => !this.#unreachable.has(identity(live)));
    const members = new Map<number, LiveProcess>();
    const admit = (live: LiveProcess) => {
      members.set(live.pid, live);
      this.#known.add(identity(live));
      if (leaders.some(({ pid }) => pid === live.group)) this.#groups.add(live.group);
    };
    let unsure = false;
    for (const live of others) {
      const belongs =
        this.#known.has(identity(live)) || leaders.some((ref) => table.isSame(ref, live)) || live.carries(mark);
      if (belongs) admit(live);
      unsure ||= belongs === undefined;
    }
    for (let before = -1; before !== members.size; ) {
      before = members.size;
      others.filter(({ group, parent }) => this.#groups.has(group) || members.has(parent)).forEach(admit);
    }
    return { members: [...members.values()], unsure };
  }

  /** Sends SIGTERM once to each, but not to what a warned process has started since: that is its clean-up. */
  warn(members: LiveProcess[]) {
    this.#keepSandbox(members);
    const handled = new Set(members.filter((live) => this.#warned.has(identity(live))).map(({ pid }) => pid));
    for (const live of members.toSorted((a, b) => a.started - b.started)) {
      if (handled.has(live.parent)) handled.add(live.pid);
      if (handled.has(live.pid) || isSandbox(live)) continue;
      this.#warned.add(identity(live));
      this.signal(live, "SIGTERM");
    }
  }

  /**
   * bubblewrap ends with its first process, often a shell that dies of SIGTERM at once, and takes all the others with it.
   * Paused, it stays until they have had their grace.
   */
  #keepSandbox(members: LiveProcess[]) {
    const signal = members.every(isSandbox) ? "SIGCONT" : "SIGSTOP";
    for (const live of members.filter(isSandbox)) this.signal(live, signal);
  }

  signal(live: LiveProcess, signal: NodeJS.Signals) {
    try {
      process.kill(live.pid, signal);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // It became another user, through sudo say, and waiting for it would never end.
      if (code === "EPERM") this.#unreachable.add(identity(live));
      else if (code !== "ESRCH") throw error;
    }
  }
}

const isSandbox = ({ name }: LiveProcess) => name === "bwrap";
const identity = ({ pid, started }: LiveProcess) => `${pid}@${started}`;

/** The caller may itself be part of the run that it ends. */
function withoutSelf(processes: LiveProcess[]): LiveProcess[] {
  const rest = new Map(processes.map((live) => [live.pid, live]));
  for (let live = rest.get(process.pid); live; live = rest.get(live.parent)) rest.delete(live.pid);
  return [...rest.values()];
}
