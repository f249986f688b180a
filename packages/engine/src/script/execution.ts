import { runError } from "@aw/runner";
import { reserve } from "../decide/budget.ts";
import { isSame } from "../decide/plan-changes.ts";
import type { Context } from "../loop/context.ts";
import { OUT_OF_BUDGET } from "../loop/dispatch.ts";
import type { Control } from "../loop/engine.ts";
import { type Entry, toFailure } from "../store/records.ts";
import type { Resolution, ScriptEnding } from "../store/script-log.ts";
import { agentNameOf, specOf } from "../store/tasks.ts";
import { Api, Refusal, type Workflow } from "./api.ts";
import { Keys } from "./keys.ts";
import type { Call, Leaves } from "./leaves.ts";
import { outcomeOf } from "./outcome.ts";
import type { Request } from "./request.ts";
import { type Fault, faultOf, type Sandbox, type Settlement } from "./sandbox.ts";
import { Turns } from "./turns.ts";

/** A loop that calls `agent()` for ever must not spend for ever. Finished leaves do not count. */
const MAX_RUNS = 1000;
const NEVER = "It waits for a promise that nothing can settle: no agent is at work.";

const failed = ({ code, message }: Fault): ScriptEnding => ({
  state: "failed",
  error: toFailure(runError(code, message, { retryable: false })),
});

/** One pass of a script from its first line. It replays what the board has finished, and has the rest run. */
export class Execution {
  /** A result that the script was given no longer stands, so it has to start again. */
  isOutdated = false;
  readonly #context: Context;
  readonly #api: Api;
  readonly #keys: Keys;
  readonly #turns: Turns<Call>;
  readonly #journal: readonly Resolution[];
  readonly #spentAt: ReadonlyMap<string, Resolution["spent"]>;
  readonly #calls = new Map<string, Call>();
  readonly #asked = new Set<string>();
  /** Not finished, and not yet given to the board. */
  readonly #due = new Set<Call>();
  #entries: Entry[] = [];
  #turn = 0;
  #isOnJournal = true;
  #hasShelved = false;

  constructor(
    workflow: Workflow,
    private readonly control: Control,
    private readonly leaves: Leaves,
    private readonly signal: AbortSignal,
  ) {
    this.#context = control.context;
    const { progress } = control.context;
    this.#journal = [...progress.script.order];
    this.#spentAt = new Map(this.#journal.map(({ key, spent }) => [key, spent]));
    this.#turns = new Turns<Call>(this.#journal, ({ key }) => leaves.get(key)?.status === "completed");
    this.#keys = new Keys(progress.opened.base);
    this.#api = new Api(workflow, { call: (request) => this.#call(request), note: (one) => this.#entries.push(one) });
    leaves.onChange = (key) => this.#hear(key);
  }

  /** Undefined if it was stopped or is outdated. */
  async run(): Promise<ScriptEnding | undefined> {
    const ending = await this.#play(await this.#api.start());
    await this.#record();
    if (ending?.state === "done") await this.leaves.keepOnly(this.#asked);
    this.leaves.withdraw();
    if (ending?.state === "failed") await this.leaves.interrupt();
    return this.isOutdated || this.signal.aborted ? undefined : ending;
  }

  async #play(sandbox: Sandbox): Promise<ScriptEnding | undefined> {
    const [turns, leaves] = [this.#turns, this.leaves];
    while (!this.signal.aborted && !this.isOutdated) {
      const fault = sandbox.breach ?? this.#api.fault;
      if (fault) return failed(fault);
      const next = turns.next();
      if (next && leaves.isShelved(next.key)) await leaves.unshelve([...turns.open].map(({ key }) => key));
      else if (next) sandbox.settle(this.#resolveReady(sandbox));
      else if (turns.open.size === 0) return this.#conclude(sandbox);
      else if (this.#due.size > 0) await this.#release();
      else if (!(await this.#awaitNews())) return this.#explainStall();
    }
    return undefined;
  }

  #call(request: Request): number {
    const { settings, progress } = this.#context;
    const key = this.#keys.next(request.spec);
    const isFinished = this.leaves.isFinished(key);
    if (!isFinished && this.leaves.runsWith(key, this.#due.size) > MAX_RUNS) {
      const cure = "Run it again to go on: finished leaves do not count.";
      throw new Refusal("SCRIPT_LIMIT", `one run of a script may start ${MAX_RUNS} leaves. ${cure}`);
    }
    if (!this.leaves.get(key) && !reserve(settings.budget, [progress.spent], { sharers: 1, mayWait: false })) {
      throw new Refusal(OUT_OF_BUDGET.code, `the budget is spent. ${OUT_OF_BUDGET.suggestion}`);
    }
    const call = { ...request, key, call: this.#calls.size };
    this.#calls.set(key, call);
    this.#asked.add(key);
    this.#turns.add(call, isFinished);
    if (!isFinished) this.#due.add(call);
    return call.call;
  }

  #hear(key: string): void {
    const call = this.#calls.get(key);
    if (!call) return;
    if (this.leaves.isFinished(key)) this.#turns.finish(call);
    else if (!this.#turns.open.has(call)) {
      this.isOutdated = true;
      this.leaves.withdraw();
    } else if (this.#turns.unfinish(call)) this.#due.add(call);
  }

  /** Takes turns for as long as there is nothing else to do. */
  *#resolveReady(sandbox: Sandbox): Generator<Settlement> {
    while (!(this.signal.aborted || this.isOutdated || sandbox.breach || this.#api.fault)) {
      const next = this.#turns.next();
      if (!next || this.leaves.isShelved(next.key)) return;
      yield this.#resolve(next);
    }
  }

  /** Takes the call's turn, and returns what the script is to be told. */
  #resolve(call: Call): Settlement {
    const { progress, host } = this.#context;
    const task = this.leaves.get(call.key);
    if (!task) throw new Error("A finished leaf is not on the board.");
    this.#turns.resolve(call);
    this.#due.delete(call);
    this.#journalise(call, task.status !== "completed" || undefined);
    const { changedBy, ...outcome } = outcomeOf(task, progress, host.runsDir);
    if (changedBy) this.#keys.sawChange(call.key, changedBy);
    return { call: call.call, ...outcome };
  }

  /** A replay is told what had been spent at the time, so that a script which steers by its budget takes the same way. */
  #journalise({ key, call }: Call, failed: true | undefined): void {
    const spent = this.#api.spend(this.#spentAt.get(key) ?? this.#context.progress.spent);
    const turn = this.#turn++;
    this.#isOnJournal &&= isSame(this.#journal[turn], { key, call, spent, failed });
    if (!this.#isOnJournal) this.#entries.push({ type: "resolved", turn, key, call, spent, failed });
  }

  #record(): Promise<void> {
    const entries = this.#entries;
    this.#entries = [];
    return this.#context.ledger.append(entries);
  }

  /** The turns go on record first, since the new leaves' keys depend on them. */
  async #release(): Promise<void> {
    const due = [...this.#due];
    this.#due.clear();
    await this.#record();
    if (!this.#hasShelved) await this.leaves.shelve(this.#asked);
    this.#hasShelved = true;
    if (!this.isOutdated && !this.signal.aborted) await this.leaves.release(due, this.#asked);
  }

  /** Waits until there is something to do. False if nothing more can happen without a person. */
  async #awaitNews(): Promise<boolean> {
    const { jobs } = this.#context;
    await this.#record();
    jobs.wake();
    for (let isBusy = true; !(this.signal.aborted || this.isOutdated || this.#due.size > 0 || this.#turns.next()); ) {
      if (!isBusy) return false;
      isBusy = (await jobs.nextStep()).some((job) => job !== this.control.job);
    }
    return true;
  }

  #conclude(sandbox: Sandbox): ScriptEnding {
    const { unhandled, awaited } = sandbox.looseEnds();
    if (unhandled)
      return failed(faultOf({ ...unhandled, message: `Nothing handled this error: ${unhandled.message}` }));
    const { returned, children } = this.#api;
    if (!returned) return failed(faultOf({ ...awaited, message: NEVER }));
    return { state: "done", ...returned, children: Object.fromEntries(children) };
  }

  #explainStall(): ScriptEnding {
    const waiting = [...this.#turns.open].flatMap(({ key }) => this.leaves.get(key) ?? []);
    const agents = waiting.flatMap(
      (task) => (task.status === "pending" && !task.hold && agentNameOf(specOf(task))) || [],
    );
    const { ledger, progress } = this.#context;
    const error = progress.suites.halt ?? agents.map((agent) => ledger.history.pauseOf(agent)).find(Boolean);
    return error ? { state: "failed", error } : { state: "waiting" };
  }
}
