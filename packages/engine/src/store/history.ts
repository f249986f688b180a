import { InputError } from "../input/error.ts";
import { Progress } from "./progress.ts";
import { type Failure, LEDGER_SCHEMA, type LedgerRecord, type RecordOf } from "./records.ts";

/** All that a board's ledger says. */
export class History {
  /** Undefined until the board is opened. */
  progress: Progress | undefined;
  /** The engine that holds the lock, or the last that did. */
  engine: (RecordOf<"engine-started"> & { ended?: RecordOf<"engine-ended"> }) | undefined;
  /** By agent: why its tasks are not being started. It lasts until the plan is run again. */
  readonly pauses = new Map<string, Failure>();
  /** Those with no reply yet. */
  readonly requests = new Map<string, RecordOf<"request">>();
  /** The commits at which aw may have left the branch. After a crash there are several. */
  branchCommits = new Set<string>();

  apply(record: LedgerRecord): void {
    if (record.schema !== LEDGER_SCHEMA) {
      throw new InputError(
        "HISTORY_MISSING",
        `This board has a record of the unknown form ${record.schema}. Upgrade aw.`,
      );
    }
    if (record.type === "opened") this.progress = new Progress(record);
    this.progress?.apply(record);
    switch (record.type) {
      case "engine-started":
        this.engine = { ...record };
        if (record.plan) this.pauses.clear();
        break;
      case "engine-ended":
        if (this.engine) this.engine.ended = record;
        this.branchCommits = new Set(record.branch ? [record.branch] : []);
        break;
      case "paused":
        for (const agent of record.agents) this.pauses.set(agent, record.error);
        break;
      case "requeued":
        if (record.cause === "retry") this.pauses.clear();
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
