import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Readable } from "node:stream";
import { GitError } from "./error.ts";
import { type GitResult, SETTINGS } from "./process.ts";
import { CutAtStart, restarting, wasCutAtStart } from "./restart.ts";
import { until } from "./session.ts";

const MOST_IDLE = 4;
/** How a shell reports SIGINT, SIGKILL and SIGTERM. */
const KILLED: readonly unknown[] = [130, 137, 143];

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Where one git command runs. */
export interface Launch {
  readonly cwd: string;
  readonly variables?: Readonly<Record<string, string>>;
  /** Ends the command, which then rejects once it is gone. */
  readonly signal?: AbortSignal;
}

/**
 * Runs git from long-lived shells. Forking Node copies its page tables and takes longer than most git commands do;
 * forking a shell is nearly free.
 */
export class Launcher {
  readonly #idle: Shell[] = [];
  #isClosed = false;

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** Runs git to its end, whatever its exit code. */
  git(launch: Launch, args: readonly string[]): Promise<GitResult> {
    return this.run(launch, ["git", ...SETTINGS, ...args]);
  }

  /** Throws if the program was killed: what it has printed is then no answer. */
  async run(launch: Launch, argv: readonly string[]): Promise<GitResult> {
    const result = await restarting(() => this.#runOnce(launch, argv));
    if (KILLED.includes(result.code)) throw new GitError("GIT_FAILED", `${argv[0]} was killed.`);
    return result;
  }

  async #runOnce({ cwd, variables = {}, signal }: Launch, argv: readonly string[]): Promise<GitResult> {
    const shell = this.#idle.pop() ?? new Shell(this.env);
    const assignments = Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`);
    const kill = () => shell.kill();
    signal?.addEventListener("abort", kill);
    const command = `cd ${quote(cwd)} && ${assignments.join(" ")} ${argv.map(quote).join(" ")}`;
    const result = await shell.run(command).finally(() => signal?.removeEventListener("abort", kill));
    if (this.#idle.length < MOST_IDLE && !this.#isClosed && !signal?.aborted) this.#idle.push(shell);
    else shell.close();
    return result;
  }

  close(): void {
    this.#isClosed = true;
    for (const shell of this.#idle.splice(0)) shell.close();
  }
}

class Shell {
  readonly #child;
  readonly #end = randomUUID();
  #isKilled = false;
  #fault: GitError | undefined;
  #fail: ((fault: GitError) => void) | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    // Its own process group, so that Ctrl-C does not cut a snapshot short. It ends when its input closes.
    this.#child = spawn("/bin/sh", [], { cwd: "/", env, detached: true });
    const die = () => {
      const isUnused = !this.#isKilled && wasCutAtStart(this.#child);
      this.#fault = isUnused ? new CutAtStart() : new GitError("GIT_FAILED", "The shell that runs git was killed.");
      this.#fail?.(this.#fault);
    };
    this.#child.on("error", die);
    // A write fails only if the shell has ended, and its exit says how.
    this.#child.stdin.on("error", () => undefined);
    // Git holds the shell's output open until it has removed its locks.
    this.#child.on("exit", () => (this.#isKilled ? this.#child.on("close", die) : die()));
  }

  run(command: string): Promise<GitResult> {
    const { stdin, stdout, stderr } = this.#child;
    return new Promise((resolve, reject) => {
      if (this.#fault) throw this.#fault;
      this.#fail = reject;
      void Promise.all([this.#read(stdout), this.#read(stderr)]).then(([output, errors]) =>
        resolve({ stdout: output.slice(0, -3), code: Number(output.slice(-3)), stderr: errors.trim() }),
      );
      stdin.write(`${command} </dev/null; printf %3d${this.#end} $?; printf ${this.#end} >&2\n`);
    });
  }

  close(): void {
    this.#child.stdin.end();
  }

  /** Ends the shell and what it is running. */
  kill(): void {
    this.#isKilled = true;
    if (this.#child.pid && !this.#fault) process.kill(-this.#child.pid, "SIGTERM");
  }

  #read(stream: Readable): Promise<string> {
    const chunks: Buffer[] = [];
    const isWhole = until(this.#end, (chunk) => chunks.push(chunk));
    return new Promise((resolve) => {
      stream.on("data", function receive(chunk: Buffer) {
        if (!isWhole(chunk)) return;
        stream.off("data", receive);
        resolve(Buffer.concat(chunks).toString());
      });
    });
  }
}
