import type { Command } from "@aw/evidence";
import type { Attempt } from "./attempt.ts";
import type { Failure, LedgerRecord, RecordOf } from "./records.ts";

/** Why checks ran on a commit, apart from any task: before agents start, on the finished tip, or to find a break. */
export type Purpose = "base" | "probe" | "final" | "bisect";

/** The ledger's records of checks that are not part of a task's own run. */
export type SuiteEntry =
  /** A result passed on a merged tree. `key` stands for that tree and all else that went into its checks. */
  | { type: "rechecked"; task: string; run: string; recheck: string; receipt: string; key: string; flaky: string[] }
  /** From here on, checks run with these copied files, variables and set-up. */
  | { type: "surroundings"; digest?: string }
  | { type: "inspecting"; inspection: string; purpose: Purpose; commit: string }
  | {
      type: "inspected";
      inspection: string;
      purpose: Purpose;
      commit: string;
      tree: string;
      receipt: string;
      checks: readonly Command[];
      error: Failure | null;
      flaky: string[];
    }
  /** The final checks fail from this landing on. `task` and `run` are null if they fail on the base too. */
  | { type: "blamed"; task: string | null; run: string | null; inspection: string; error: Failure; isRedone: boolean }
  /** No task starts until a person asks. */
  | { type: "halted"; error: Failure };

export type Inspection = RecordOf<"inspected">;

/** A failure that may be one of several with a common cause. */
export interface Mishap {
  readonly attempt: Attempt;
  readonly error: Failure;
  /** The sealed folder that has its output. */
  readonly folder: string;
}

/** A failure at landing has the words that it would have had in the task's own run, and then says where it was. */
const isAlike = ({ message: a }: Failure, { message: b }: Failure) => a.startsWith(b) || b.startsWith(a);

/** What a board's ledger says of its slow and flaky suites, folded. */
export class Suites {
  /** The folder of every inspection, with the commit that it was for. */
  readonly folders = new Map<string, string>();
  readonly inspections: Inspection[] = [];
  /** Why the final checks keep the tip from being done, if aw has given up on that. */
  breakage: RecordOf<"blamed"> | undefined;
  halt: Failure | undefined;
  surroundings: string | undefined;
  /** Whether dispatch has been halted or the surroundings have changed, and no checks have passed since. */
  isInDoubt = false;
  /** The latest failures, for as long as they have the same message and nothing passes between them. */
  streak: Mishap[] = [];
  /** By check: how often it has failed and then passed on the same tree. */
  readonly flaky = new Map<string, number>();
  /** By task: its runs that have been redone for the final checks since a person last ran the plan. */
  readonly repairs = new Map<string, Set<string>>();
  /** By commit and by tree. A failure is forgotten when a person asks again, since they may have cured it. */
  readonly #results = new Map<string, Inspection[]>();
  #suspects: Attempt[] = [];
  #hasLanded = false;

  /** The inspections of a commit or a tree that still count, oldest first. */
  resultsOn(object: string): readonly Inspection[] {
    return this.#results.get(object) ?? [];
  }

  apply(record: LedgerRecord, attempt: Attempt | undefined): void {
    for (const check of ("flaky" in record && record.flaky) || []) {
      this.flaky.set(check, (this.flaky.get(check) ?? 0) + 1);
      if (attempt) attempt.flaky = [...new Set([...(attempt.flaky ?? []), check])];
    }
    switch (record.type) {
      case "rechecked":
        if (attempt) attempt.proofs = [...(attempt.proofs ?? []), record];
        break;
      case "surroundings":
        this.isInDoubt ||= this.#hasLanded;
        this.surroundings = record.digest;
        this.#results.clear();
        break;
      case "inspecting":
        this.folders.set(record.inspection, record.commit);
        break;
      case "inspected":
        this.inspections.push(record);
        for (const object of [record.commit, record.tree])
          this.#results.set(object, [...this.resultsOn(object), record]);
        if (!record.error) this.isInDoubt = false;
        break;
      case "blamed":
        if (attempt) attempt.blamed = record;
        if (!record.isRedone) this.breakage = record;
        else if (attempt) this.repairs.set(attempt.task, new Set(this.repairs.get(attempt.task)).add(attempt.run));
        break;
      case "sealed":
        if (record.verdict === "passed") this.streak = [];
        else if (attempt && record.error && !record.waived) this.#fail(attempt, record.error, record.run);
        break;
      case "refused":
        if (attempt && record.recheck) this.#fail(attempt, record.error, record.recheck);
        break;
      case "halted":
        [this.halt, this.isInDoubt] = [record.error, true];
        for (const { attempt } of this.streak) this.#suspect(attempt);
        break;
      case "engine-started":
        if (record.plan) this.#startAnew();
        break;
      case "requeued":
        if (record.cause === "retry") this.#startAnew();
        break;
      case "landed":
        this.#hasLanded = true;
        this.#forgetFailures();
        break;
      case "rewound":
      case "unstacked":
      case "rebased":
        this.#forgetFailures();
        break;
    }
  }

  #fail(attempt: Attempt, error: Failure, folder: string): void {
    // A command costs nothing to run, so it counts only where the fault lies outside its own work.
    const isShared = ["CHECK_FAILED", "SETUP_FAILED"].includes(error.code);
    if (!error.retryable || !(isShared || attempt.agent)) return;
    if (!this.streak.slice(-1).every((last) => isAlike(last.error, error))) this.streak = [];
    this.streak.push({ attempt, error, folder });
    if (this.halt) this.#suspect(attempt);
  }

  /** Its work may be sound, so it is checked again before anyone is paid to redo it. */
  #suspect(attempt: Attempt): void {
    if ((attempt.refused ?? attempt.sealed)?.error?.code === "CHECK_FAILED") attempt.checkAgain ??= "first";
    this.#suspects.push(attempt);
  }

  #startAnew(): void {
    for (const attempt of this.#suspects) attempt.isExcused = true;
    [this.halt, this.streak, this.#suspects] = [undefined, [], []];
    if (this.breakage) this.repairs.clear();
    this.#forgetFailures();
  }

  /** Not after a crash in mid-search, which carries on from what it had found. */
  #forgetFailures(): void {
    if (!this.breakage) return;
    this.breakage = undefined;
    for (const [object, results] of this.#results) {
      this.#results.set(
        object,
        results.filter(({ error }) => !error),
      );
    }
  }
}
