import { durationsIn } from "../decide/durations.ts";
import { InputError } from "../input/error.ts";
import { Progress } from "./progress.ts";
import { type Failure, LEDGER_SCHEMA, type LedgerRecord, type RecordOf } from "./records.ts";

/** All that a board's ledger says. */
export class History {
  /** Undefined until the board is opened. */
  progress: Progress | undefined;
  /** The engine that holds the lock, or the last that did. */
  engine: (RecordOf<"engine-started"> & { ended?: RecordOf<"engine-ended"> }) | undefined;
  /** A lead has asked that no task be started. */
  isDispatchPaused = false;
  /** Those with no reply yet. */
  readonly requests = new Map<string, RecordOf<"request">>();
  /** The commits at which aw may have left the branch. After a crash there are several. */
  branchCommits = new Set<string>();
  /** Every commit that has landed, fresh starts notwithstanding. A branch at one of these is aw's to move. */
  readonly landedCommits = new Set<string>();
  /** Every branch that a task has had to itself, and that task. */
  readonly taskBranches = new Map<string, string>();
  /** By task: how many milliseconds it took before the board was last started afresh. */
  readonly earlierDurations = new Map<string, number>();
  readonly #pauses = new Map<string, Failure>();

  /** Why an agent's tasks are not being started. It lasts until its reset, or else until the plan is run again. */
  pauseOf(agent: string): Failure | undefined {
    const pause = this.#pauses.get(agent);
    return pause?.retry_at && Date.parse(pause.retry_at) <= Date.now() ? undefined : pause;
  }

  /** All the pauses that are in force. */
  get pauses(): Failure[] {
    return [...this.#pauses.keys()].flatMap((agent) => this.pauseOf(agent) ?? []);
  }

  /** Whether the agent is paused, and so is each that it falls back on. */
  isOutOfAgents(agent: string): boolean {
    const pause = this.pauseOf(agent);
    const others = pause?.code === "BUDGET_EXHAUSTED" ? [] : (this.engine?.fallbacks[agent] ?? []);
    return pause !== undefined && others.every((other) => this.pauseOf(other));
  }

  apply(record: LedgerRecord): void {
    if (record.schema !== LEDGER_SCHEMA) {
      throw new InputError(
        "HISTORY_MISSING",
        `This board has a record of the unknown form ${JSON.stringify(record.schema)}. Upgrade aw.`,
      );
    }
    if (record.type === "opened") {
      for (const [task, ms] of durationsIn(this.progress)) this.earlierDurations.set(task, ms);
      this.progress = new Progress(record);
    }
    this.progress?.apply(record);
    switch (record.type) {
      case "engine-started":
        this.engine = { ...record };
        if (!record.plan) break;
        this.isDispatchPaused = false;
        for (const [agent, { retry_at }] of this.#pauses) if (!retry_at) this.#pauses.delete(agent);
        break;
      case "opened":
        this.#pauses.clear();
        break;
      case "landed":
        if (record.landing.commit) this.landedCommits.add(record.landing.commit);
        if (record.branch) this.taskBranches.set(record.branch, record.task);
        break;
      case "dispatch":
        this.isDispatchPaused = record.paused;
        break;
      case "dispatched":
        if (this.#pauses.get(record.agent ?? "")?.code === "BUDGET_EXHAUSTED") this.#pauses.delete(record.agent ?? "");
        break;
      case "engine-ended":
        if (this.engine) this.engine.ended = record;
        this.branchCommits = new Set(record.branch ? [record.branch] : []);
        break;
      case "paused":
        for (const agent of record.agents) this.#pauses.set(agent, record.error);
        break;
      case "requeued":
        if (record.cause === "retry") this.#pauses.clear();
        break;
      case "request":
        this.requests.set(record.request, record);
        break;
      case "reply":
        this.requests.delete(record.request);
        break;
    }
    if (this.progress) this.branchCommits.add(this.progress.tip);
  }
}
