import { accessSync, constants, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { homeOf } from "@aw/engine/home";

// Bytecode holds only the functions that have run, so the first few runs of a chunk each add theirs.
const LEARNING_RUNS = 3;
const BAD_INPUT = 2;

interface Kept {
  readonly runs: number;
  readonly bytes: Buffer;
}

/** A cache is this as one line of JSON, and then each chunk's bytes. */
interface Contents {
  readonly build: string;
  readonly chunks: [id: string, runs: number, length: number][];
}

/**
 * The bytecode that earlier runs of one command left. Compiling would otherwise take most of a command's time, and
 * Node 20 has no cache of its own.
 */
export class Bytecode {
  readonly #file: string;
  readonly #kept = new Map<string, Kept>();
  readonly #learning = new Map<string, Script>();

  /** `build` must change whenever any source does, since V8 tells one from another by its length alone. */
  constructor(
    private readonly build: string,
    command = "",
  ) {
    const name = `${/^[a-z-]{1,20}$/.test(command) ? command : "aw"}.${process.version}-${process.arch}.cache`;
    this.#file = join(cacheFolder(), name);
    attempt(() => this.#read());
    // A mistyped command gets no cache.
    process.once("exit", (code) => code !== BAD_INPUT && this.#learning.size > 0 && attempt(() => this.#save()));
  }

  compile(source: string, filename: string, id: string): Script {
    const script = new Script(source, { filename, cachedData: this.#kept.get(id)?.bytes });
    if (script.cachedDataRejected) this.#kept.delete(id);
    if ((this.#kept.get(id)?.runs ?? 0) < LEARNING_RUNS) this.#learning.set(id, script);
    return script;
  }

  #read(): void {
    const stored = readFileSync(this.#file);
    let at = stored.indexOf("\n") + 1;
    const { build, chunks }: Contents = JSON.parse(stored.toString("utf8", 0, at));
    if (build !== this.build || chunks.reduce((end, [, , length]) => end + length, at) !== stored.length) return;
    for (const [id, runs, length] of chunks) {
      this.#kept.set(id, { runs, bytes: stored.subarray(at, at + length) });
      at += length;
    }
  }

  #save(): void {
    const folder = dirname(this.#file);
    // Not recursive, so that a command which only reads makes no state folder.
    if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
    for (const [id, script] of this.#learning) {
      this.#kept.set(id, { runs: (this.#kept.get(id)?.runs ?? 0) + 1, bytes: script.createCachedData() });
    }
    const kept = [...this.#kept];
    const contents: Contents = {
      build: this.build,
      chunks: kept.map(([id, { runs, bytes }]) => [id, runs, bytes.length]),
    };
    const whole = Buffer.concat([Buffer.from(`${JSON.stringify(contents)}\n`), ...kept.map(([, { bytes }]) => bytes)]);
    const draft = `${this.#file}.${process.pid}.cache`;
    try {
      // V8 does not check what it reads, so the file is whole and synced before it has its name.
      writeFileSync(draft, whole, { flush: true, mode: 0o644 });
      renameSync(draft, this.#file);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}

/** Bytecode is code, so it is kept with the code, or else in the state folder. No sandboxed task can write to either. */
function cacheFolder(): string {
  const isWritable = attempt(() => accessSync(__dirname, constants.W_OK) ?? true);
  return isWritable ? __dirname : join(homeOf(process.env).stateDir, "bytecode");
}

function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    // Without the cache, a command only starts more slowly.
    return undefined;
  }
}
