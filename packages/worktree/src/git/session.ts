import { type GitContext, gitFailed, startGit } from "./process.ts";
import { restarting } from "./restart.ts";

/** Is given each chunk of a reply, and returns true once the reply is whole. */
export type Reader = (chunk: Buffer) => boolean;

/**
 * A long-lived git process that answers one request at a time. A request costs a twentieth of a spawn. The process
 * starts on first use, and again after an error has ended it.
 */
export class GitSession {
  #process: ReturnType<typeof startGit> | undefined;
  /** The last request, until it has been answered. */
  #turn: Promise<unknown> | undefined;
  #fail: ((error: unknown) => void) | undefined;

  constructor(
    private readonly context: GitContext,
    private readonly args: readonly string[],
  ) {}

  ask(request: string, read: Reader): Promise<void> {
    const exchange = () => restarting(() => this.#exchange(request, read));
    // It is sent at once if it can be, so that git works on it while the caller goes on.
    const reply = (this.#turn?.then(exchange, exchange) ?? exchange()).finally(() => {
      if (this.#turn === reply) this.#turn = undefined;
    });
    this.#turn = reply;
    return reply;
  }

  /** Asks for a short text reply that ends with `ending`, and returns what came before that. */
  async askUntil(request: string, ending: string): Promise<string> {
    const chunks: Buffer[] = [];
    await this.ask(
      request,
      until(ending, (chunk) => chunks.push(chunk)),
    );
    return Buffer.concat(chunks).toString();
  }

  async close(): Promise<void> {
    // A failure of the last request, or of the process, has gone to whoever asked.
    await Promise.allSettled([this.#turn]);
    this.#process?.child.stdin.end();
    await Promise.allSettled([this.#process?.ended]);
    this.#process = undefined;
  }

  #exchange(request: string, read: Reader): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#process ??= this.#start();
      const { child } = this.#process;
      this.#fail = reject;
      const receive = (chunk: Buffer) => {
        try {
          if (!read(chunk)) return;
          resolve();
        } catch (error) {
          // The rest of this reply would be taken for the next one.
          this.#fail = () => reject(error);
          child.kill();
        }
        child.stdout.off("data", receive);
      };
      child.stdout.on("data", receive);
      child.stdin.write(request);
    });
  }

  #start() {
    const started = startGit(this.context, this.args);
    const end = (error: unknown) => {
      this.#process = undefined;
      this.#fail?.(error);
    };
    started.ended.then(({ stderr }) => end(gitFailed(this.args, stderr)), end);
    return started;
  }
}

/** A reader that passes on everything before `ending`. */
export function until(ending: string, write: (chunk: Buffer) => void): Reader {
  const marker = Buffer.from(ending);
  let held: Buffer = Buffer.alloc(0);
  return (chunk) => {
    const bytes = Buffer.concat([held, chunk]);
    const split = Math.max(0, bytes.length - marker.length);
    write(bytes.subarray(0, split));
    held = bytes.subarray(split);
    return held.equals(marker);
  };
}
