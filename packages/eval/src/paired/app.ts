import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Config, InputError } from "@aw/engine";
import { childEnvironment, detectSandbox, removePath, runProcess, sandboxPaths, tryLock } from "@aw/engine/trials";
import type { Command } from "@aw/evidence";
import { argvOf } from "@aw/evidence";
import { type Bench, checkOut } from "./bench.ts";
import { BRIDGE, LOOPBACK, openTunnel } from "./tunnel.ts";

const START_MS = 30_000;
const POLL_MS = 100;

/** An app at work, or with a `fault` one that did not come up. */
export interface App extends AsyncDisposable {
  readonly url: string;
  readonly fault: string | null;
  /** Resolves when its processes are gone. */
  readonly ended: Promise<unknown>;
}

export interface AppOptions {
  /** Of its worktree. */
  readonly name: string;
  readonly tree: string;
  readonly command: Command;
  readonly config: Config;
  readonly signal?: AbortSignal;
}

/** An app is live for exactly as long as its lock is held, since its processes end with the holder. */
export function placesOfApp({ work }: Bench, name: string) {
  const worktree = join(work, "apps", name);
  return { worktree, lock: `${worktree}.lock`, stop: `${worktree}.stop` };
}

export async function requireSandbox(env: NodeJS.ProcessEnv): Promise<void> {
  const { level, reason = "Only bubblewrap, on Linux, can give one a network of its own." } = await detectSandbox(env);
  if (level !== "bubblewrap") throw new InputError("NO_SANDBOX", `Apps are run in a sandbox or not at all. ${reason}`);
}

/** Runs an app with no network but its own. Whatever address it listens on, the only way in is a port on loopback. */
export async function serveApp(bench: Bench, { name, tree, command, config, signal }: AppOptions): Promise<App> {
  const { project } = bench;
  await requireSandbox(project.env);
  const { worktree, lock, stop } = placesOfApp(bench, name);
  mkdirSync(join(bench.work, "apps"), { recursive: true });
  const held = tryLock(lock);
  if (!held) throw new InputError("BOARD_BUSY", `The app ${name} is being served already. Stop that command first.`);
  const undo: (() => unknown)[] = [() => held[Symbol.dispose]()];
  async function dispose(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step();
  }
  try {
    removePath(stop);
    await checkOut(bench, tree, worktree);
    const temp = mkdtempSync(join(tmpdir(), "aw-app-"));
    undo.push(() => removePath(temp));
    const tunnel = await openTunnel(join(temp, "door"));
    undo.push(() => tunnel[Symbol.dispose]());
    const { readable, hidden } = sandboxPaths(project, config);
    const stopping = new AbortController();
    const watcher = setInterval(() => (signal?.aborted || existsSync(stop)) && stopping.abort(), POLL_MS);

    const ended = runProcess({
      argv: [process.execPath, "--eval", BRIDGE, "--", "/tmp/door", ...argvOf(command)],
      cwd: worktree,
      // The same port inside as outside, so that the addresses that it writes lead back to it.
      env: childEnvironment(project.env, { PORT: String(tunnel.port) }),
      runId: `app-${name}`,
      signal: stopping.signal,
      sandbox: {
        level: "bubblewrap",
        isOffline: true,
        temp,
        writable: [worktree],
        readable,
        hidden: [...hidden, bench.dir],
      },
    }).finally(() => clearInterval(watcher));
    undo.push(
      () => ended,
      () => stopping.abort(),
    );
    const url = `http://${LOOPBACK}:${tunnel.port}/`;
    return { url, fault: await startUp(url, ended), ended: ended.then(dispose), [Symbol.asyncDispose]: dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

/** Null once the app answers, or else why it does not. */
async function startUp(url: string, ended: ReturnType<typeof runProcess>): Promise<string | null> {
  for (const deadline = AbortSignal.timeout(START_MS); !deadline.aborted; await sleep(POLL_MS)) {
    const asked = fetch(url, { redirect: "manual", signal: deadline }).then(
      (response) => Promise.resolve(response.body?.cancel()).then(() => true),
      () => false,
    );
    const outcome = await Promise.race([ended, asked]);
    if (outcome === true) return null;
    if (!outcome) continue;
    if (outcome.ending === "stopped" || outcome.ending === "unstartable") {
      throw new InputError("REFUSED", `The app was stopped before it came up. ${outcome.tail.slice(-500)}`.trim());
    }
    return `It ended before it answered. ${outcome.tail.slice(-500)}`.trim();
  }
  return `It did not answer within ${START_MS / 1000} s.`;
}
