import type { Attempt } from "./attempt.ts";
import type { Delegation } from "./delegation.ts";
import { Picks } from "./picks.ts";
import type { Failure, Footing, LedgerRecord, RecordOf } from "./records.ts";
import { ScriptLog } from "./script-log.ts";
import { Suites } from "./suites.ts";

const ON_HEAD: Footing = {
  ref: "HEAD",
  branch: null,
  planned: null,
  isWorkingTree: false,
  isUncommitted: false,
  land: "together",
};

const tally = (counts: Map<string, number>, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);

/** What has happened on a board since it was last started afresh: the ledger's records, folded. */
export class Progress {
  plan: RecordOf<"planned"> | undefined;
  readonly attempts = new Map<string, Attempt>();
  /** What is on the branch, oldest first, by the id of the board's task. */
  readonly landings = new Map<string, RecordOf<"landed">>();
  /** What a rewind took off the branch, oldest first, until it lands again. */
  displaced = new Map<string, RecordOf<"landed">>();
  /** By commit: the merges of dependencies' branches that passed the plan's checks. */
  readonly joins = new Map<string, RecordOf<"joined">>();
  /** By task: why its dependencies' branches give it nothing to start from. It lasts until the task is run again. */
  readonly unjoined = new Map<string, Failure>();
  /** By task: why it was last superseded. */
  readonly reasons = new Map<string, string>();
  /** By the id of the team's task. */
  readonly teams = new Map<string, Delegation>();
  readonly approvals: RecordOf<"approved">[] = [];
  /** The rechecks behind every landing and refusal, undone ones included, with the receipt's digest of a landing's. */
  readonly rechecks = new Map<string, string | undefined>();
  readonly picks = new Picks();
  readonly suites = new Suites();
  readonly script = new ScriptLog();
  readonly spent = { usd: 0, tokens: 0 };
  /** Whether an engine has ended on it. Each seals the board first, so from then on it must have a receipt. */
  hasRested = false;
  base: string;
  tip: string;
  footing: Footing;
  /** The runs whose changes the base holds already. */
  merged: ReadonlySet<string> = new Set();
  /** By id: how often it was dispatched, withdrawn runs included. */
  readonly dispatches = new Map<string, number>();
  /** By task: how often it was put back because a start of it was cut short. */
  readonly interruptions = new Map<string, number>();
  readonly #byTask = new Map<string, Attempt[]>();

  constructor(readonly opened: RecordOf<"opened">) {
    this.base = this.tip = opened.base;
    this.footing = opened.footing ?? ON_HEAD;
  }

  /** A task's attempts, oldest first, those from before it was superseded included. */
  attemptsOf(task: string): readonly Attempt[] {
    return this.#byTask.get(task) ?? [];
  }

  apply(record: LedgerRecord): void {
    const attempt = "run" in record && record.run ? this.attempts.get(record.run) : undefined;
    this.#fold(record, attempt);
    this.suites.apply(record, attempt);
  }

  #fold(record: LedgerRecord, attempt: Attempt | undefined): void {
    this.script.apply(record);
    switch (record.type) {
      case "engine-ended":
        this.hasRested = true;
        break;
      case "planned":
        this.plan = record;
        this.#forgetRemoved(record);
        break;
      case "dispatched":
        this.#dispatch(record);
        break;
      case "withdrawn":
        this.attempts.delete(record.run);
        this.attempts.get(attempt?.reviews ?? "")?.reviewRuns.pop();
        this.#byTask.set(
          record.task,
          this.attemptsOf(record.task).filter((other) => other !== attempt),
        );
        break;
      case "sealed":
        if (attempt) attempt.sealed = record;
        this.spent.usd += record.spend?.usd ?? 0;
        this.spent.tokens += record.spend?.tokens ?? 0;
        break;
      case "rechecking":
        attempt?.rechecks.push(record.recheck);
        break;
      case "refused":
        if (attempt) attempt.refused = record;
        // The fault is the reviewer's, so the author's work is handed in again as it is.
        if (attempt && record.error.code === "REVIEW_FAILED") attempt.checkAgain = "first";
        if (record.recheck) this.rechecks.set(record.recheck, undefined);
        break;
      case "delegated":
        this.teams.set(record.id, { ...record, leads: [], returns: [] });
        break;
      case "led":
        this.teams.get(record.id)?.leads.push(record.lead);
        break;
      case "returned":
        this.teams.get(record.id)?.returns.push(record);
        break;
      case "picked":
        this.picks.apply(record);
        break;
      case "reviewed":
        if (attempt) attempt.isReviewed = true;
        break;
      case "approved":
        this.approvals.push(record);
        if (attempt) attempt.approvedBy = record.by;
        break;
      case "landed":
        this.landings.set(record.id, record);
        if (record.landing.recheck) this.rechecks.set(record.landing.recheck.id, record.landing.recheck.receipt_sha256);
        this.displaced.delete(record.id);
        if (!record.branch) this.tip = record.landing.commit ?? this.tip;
        break;
      case "joined":
        this.joins.set(record.commit, record);
        if (record.recheck) this.rechecks.set(record.recheck.id, record.recheck.receipt_sha256);
        break;
      case "unjoined":
        this.unjoined.set(record.task, record.error);
        break;
      case "engine-started":
        if (record.plan) this.unjoined.clear();
        break;
      case "unstacked": {
        const ids = new Set(record.ids);
        this.#displace([...this.landings].filter(([id]) => ids.has(id)));
        this.unjoined.clear();
        break;
      }
      case "rewound":
        this.#rewind(record);
        break;
      case "rebased":
        this.displaced = new Map(record.isReplayed ? [...this.landings, ...this.displaced] : []);
        this.landings.clear();
        this.base = this.tip = record.base;
        this.footing = record.footing;
        this.merged = new Set(record.merged);
        break;
      case "retargeted":
        this.footing = record.footing;
        break;
      case "superseded":
        this.reasons.set(record.successor, record.reason);
        break;
      case "requeued":
        this.#requeue(record, attempt);
        break;
    }
  }

  #dispatch(record: RecordOf<"dispatched">): void {
    const last = this.attemptsOf(record.task).at(-1);
    const isChecksOnly = last?.checkAgain === "only" || (last?.isChecksOnly && last.sealed?.verdict === "interrupted");
    const started = { ...record, isChecksOnly, rechecks: [], reviewRuns: [], isExcused: false };
    this.attempts.set(record.run, started);
    if (record.reviews) {
      this.attempts.get(record.reviews)?.reviewRuns.push(started);
      return;
    }
    tally(this.dispatches, record.id);
    this.#byTask.set(record.task, [...this.attemptsOf(record.task), started]);
  }

  /** `attempt` is the one whose checks alone a person has asked for. */
  #requeue(record: RecordOf<"requeued">, attempt: Attempt | undefined): void {
    if (attempt) attempt.checkAgain = "only";
    const kept = record.keepsWork && this.attemptsOf(record.task).at(-1);
    if (kept) kept.checkAgain ??= "first";
    this.unjoined.delete(record.task);
    if (record.cause === "interruption") tally(this.interruptions, record.task);
    if (
      record.cause === "rejection" ||
      (record.cause === "retry" && !attempt && !record.keepsWork && !this.suites.halt)
    ) {
      for (const earlier of this.attemptsOf(record.task)) earlier.checkAgain = undefined;
    }
    if (record.cause === "failure" || record.cause === "interruption") return;
    for (const earlier of this.attemptsOf(record.task)) earlier.isExcused = true;
  }

  #forgetRemoved({ order }: RecordOf<"planned">): void {
    const planned = new Set(order);
    for (const name of this.reasons.keys()) if (!planned.has(name)) this.reasons.delete(name);
  }

  #rewind({ kept, to }: RecordOf<"rewound">): void {
    this.#displace([...this.landings].slice(kept));
    this.tip = to;
  }

  #displace(dropped: readonly [string, RecordOf<"landed">][]): void {
    for (const [id] of dropped) this.landings.delete(id);
    this.displaced = new Map([...dropped, ...this.displaced]);
  }
}
