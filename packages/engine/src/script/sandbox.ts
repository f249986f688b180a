import { createContext, Script as Timed } from "node:vm";
import variant from "@jitl/quickjs-singlefile-mjs-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from "quickjs-emscripten-core";
import { API, PRELUDE } from "./prelude.ts";
import type { Script } from "./source.ts";

/** Node's types lack these, and the DOM's would bring in a browser. */
interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}
type Wanted = NonNullable<Parameters<typeof newVariant>[1]["wasmMemory"]>;
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory & Wanted };

const MEMORY_MIB = 256;
/** Of computing, between one leaf's result and the next wait. */
const TURN_SECONDS = 5;
/** By the clock, for a single built-in call, such as a search of a huge string, in which QuickJS never looks up. */
const STUCK_SECONDS = 20;
/** Allows more than 1,024 plain calls, and overflows before Node's own stack does. */
const STACK_BYTES = 256 * 1024;
const SHORT_TURN_MS = 50;
const PAGES_PER_MIB = 16;
const JOBS_AT_ONCE = 256;
const PRELUDE_FILE = "<aw>";

/** Why a script ended badly, or why one of its calls did. */
export interface Fault {
  readonly code: string;
  readonly message: string;
}

/** An error as the prelude describes it. */
export interface Thrown extends Partial<Fault> {
  readonly stack?: string;
  /** The last mark that the script left. */
  readonly place: string;
}

/** How one call of `agent()` went. */
export interface Settlement {
  readonly call: number;
  readonly value?: unknown;
  readonly error?: Fault & { leaf: string };
}

/** Answers the prelude's questions. */
export type Answerer = (question: string, value: unknown) => { value?: unknown; error?: Fault };

const OUT_OF_TIME = `It computed for ${TURN_SECONDS} seconds without waiting for an agent. Is this loop endless?`;
const STUCK = `It was still in one built-in call after ${STUCK_SECONDS} seconds. Give that call less to do.`;
const OUT_OF_MEMORY = `It ran out of memory. A script may use ${MEMORY_MIB} MiB.`;

/** The error, opening with the script's file and line. */
export function faultOf({ code, message = "", stack = "", place }: Thrown): Fault {
  const frames = [...String(stack).matchAll(/^\s*at (?:.*? \()?(.+?):(\d+):\d+\)?$/gm)];
  const [, file, line] = frames.find(([, file]) => file !== PRELUDE_FILE) ?? [];
  const where = `${file ? `${file}:${line}` : place}  `;
  if (/^InternalError: (out of memory|string too long)/.test(message)) {
    return { code: "SCRIPT_LIMIT", message: where + OUT_OF_MEMORY };
  }
  return { code: typeof code === "string" ? code : "SCRIPT_FAILED", message: where + message };
}

/** One execution of a script, in a WebAssembly instance of its own that is never freed, only dropped. */
export class Sandbox {
  /** Set once it has passed a limit. Nothing more runs in it. */
  breach: Fault | undefined;
  #loaded: Script;
  #isLate = turnTimer();
  #isFull = false;
  readonly #controls: QuickJSHandle;
  readonly #marks: QuickJSHandle;

  private constructor(
    private readonly context: QuickJSContext,
    memory: Memory,
    private readonly main: Script,
    answer: Answerer,
  ) {
    this.#loaded = main;
    // QuickJS's own limit only refuses one large allocation, and lets any number of small ones through.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      const isPast = memory.buffer.byteLength / 2 ** 16 + pages > MEMORY_MIB * PAGES_PER_MIB;
      if (!isPast || this.breach) return grow(pages);
      this.#isFull = true;
      throw new RangeError(OUT_OF_MEMORY);
    };
    context.runtime.setMaxStackSize(STACK_BYTES);
    const host = context.newFunction("host", (question, text) => {
      if (this.#isOver()) return context.undefined;
      const reply = answer(context.getString(question), JSON.parse(context.getString(text)));
      return context.newString(JSON.stringify(reply));
    });
    const compile = context.newFunction("compile", () => {
      const { body, name } = this.#loaded;
      return context.evalCode(`({ ${API} }) => (async () => {${body}\n})()`, name, { type: "global" });
    });
    const prelude = context.evalCode(PRELUDE, PRELUDE_FILE, { type: "global" }).unwrap();
    this.#controls = context.callFunction(prelude, context.undefined, host, compile).unwrap();
    this.#marks = context.getProp(this.#controls, "marks");
    context.setProp(this.#marks, "place", context.newString(`${main.name}:1`));
    context.runtime.setInterruptHandler(() => this.#isOver());
  }

  static async open(script: Script, answer: Answerer): Promise<Sandbox> {
    // The room above the limit is for reading where the script was.
    const memory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MIB, maximum: 2 * MEMORY_MIB * PAGES_PER_MIB });
    const module = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory }));
    return new Sandbox(module.newContext(), memory, script, answer);
  }

  /** Makes `script` the one that the prelude enters next. */
  load(script: Script): void {
    this.#loaded = script;
  }

  /** Runs the script up to its first wait. */
  start(args: unknown): void {
    this.#turn("start", { args });
  }

  /**
   * Gives calls of `agent()` their outcomes. The next is asked for once the script has run up to its next wait. A
   * watchdog is a thread, and costs more than a turn, so turns share one for as long as they are short.
   */
  settle(outcomes: Iterable<Settlement>): void {
    const left = outcomes[Symbol.iterator]();
    const hasMoreAfterSome = () => {
      for (const until = performance.now() + SHORT_TURN_MS; performance.now() < until; ) {
        const { done, value } = left.next();
        if (done) return false;
        this.#compute("settle", value);
      }
      return true;
    };
    while (this.#watched(hasMoreAfterSome));
  }

  /** With nothing left to wait for: the first rejection that nobody handled, and where the script is waiting. */
  looseEnds(): { unhandled?: Thrown; awaited: Thrown } {
    return JSON.parse(this.#turn("loose", null) ?? JSON.stringify({ awaited: { place: this.main.name } }));
  }

  #turn(control: string, value: unknown): string | undefined {
    return this.#watched(() => this.#compute(control, value));
  }

  #watched<T>(action: () => T): T | undefined {
    try {
      return unlessStuck(action);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      this.#stop(STUCK);
      return undefined;
    }
  }

  #compute(control: string, value: unknown): string | undefined {
    const { context } = this;
    this.#isLate = turnTimer();
    try {
      using text = context.newString(JSON.stringify(value));
      using reply = context.callMethod(this.#controls, control, [text]).unwrap();
      while (context.runtime.hasPendingJob() && !this.#isOver()) {
        context.runtime.executePendingJobs(JOBS_AT_ONCE).unwrap();
      }
      return this.#isOver() || context.typeof(reply) !== "string" ? undefined : context.getString(reply);
    } catch (error) {
      if (!this.#isOver()) this.#stop(`It broke its sandbox: ${(error as Error).message}`);
      return undefined;
    }
  }

  #isOver(): boolean {
    if (this.breach) return true;
    if (this.#isFull) this.#stop(OUT_OF_MEMORY);
    else if (this.#isLate()) this.#stop(OUT_OF_TIME);
    return this.breach !== undefined;
  }

  #stop(message: string): void {
    this.breach = { code: "SCRIPT_LIMIT", message };
    const place = this.context.getString(this.context.getProp(this.#marks, "place"));
    this.breach = { ...this.breach, message: `${place}  ${message}` };
  }
}

/**
 * Says when a turn has had its time. That is the processor's and not the clock's, so that neither a busy machine nor
 * a laptop's sleep can end a sound script. Asking for it is a system call, which a short turn is spared, and a long one
 * makes only now and then.
 */
function turnTimer(): () => boolean {
  let nextLook = performance.now() + SHORT_TURN_MS;
  let start: NodeJS.CpuUsage | undefined;
  return () => {
    if (performance.now() < nextLook) return false;
    nextLook = performance.now() + SHORT_TURN_MS;
    start ??= process.cpuUsage();
    const { user, system } = process.cpuUsage(start);
    return user + system > TURN_SECONDS * 1e6;
  };
}

const [call, caller] = [new Timed("action()"), createContext({})];

/** Only V8's own watchdog can stop WebAssembly that never calls out. */
function unlessStuck<T>(action: () => T): T {
  try {
    return call.runInContext(Object.assign(caller, { action }), { timeout: STUCK_SECONDS * 1000 });
  } finally {
    caller.action = undefined;
  }
}
