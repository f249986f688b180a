import type { Command, Landing, Outcome, RunError, Signature } from "@aw/evidence";
import type { Budget, Settings, Source } from "../plan/plan.ts";
import type { ScriptEntry } from "./script-log.ts";
import type { SuiteEntry } from "./suites.ts";

/** An error with only the last lines of its output. The rest stays in the run's folder. */
export type Failure = Omit<RunError, "output"> & { readonly last_lines: readonly string[] };

export function toFailure({ output, ...failure }: RunError): Failure {
  const lines = output.split("\n").filter((line) => line.trim() !== "");
  // A TAP report, as from `node --test`, ends in tallies that name no test.
  const failing = lines.filter((line) => /^\s*not ok \d/.test(line) && !/ # TODO\b/i.test(line));
  return { ...failure, last_lines: (failing.length > 0 ? failing : lines).slice(-3).map((line) => line.slice(0, 200)) };
}

/** What an attempt was charged. An amount is null when unknown. */
export interface Spend extends Budget {
  readonly estimated: boolean;
}

/** What a person asks of a board. A task or, with `isPhase`, a phase goes by its name; `run` is the attempt they saw. */
export type Request =
  | {
      readonly action: "approve" | "reject";
      readonly task: string;
      readonly run: string | null;
      readonly note?: string;
    }
  | {
      readonly action: "retry";
      readonly task: string;
      readonly checksOnly?: boolean;
      readonly note?: string;
      readonly isPhase?: boolean;
    }
  /** A review of the task was recorded, which may decide a gate. */
  | { readonly action: "reviewed"; readonly task: string }
  | { readonly action: "stop"; readonly task?: string; readonly hold?: boolean; readonly isPhase?: boolean };

/** Why a task went back to the queue. All but `failure` and `interruption` give it its retries anew. */
export type RequeueCause = "failure" | "interruption" | "rerun" | "retry" | "rejection";

/** What a board's base stands for, and how its tasks land on it. */
export interface Footing {
  /** As the person named it, or `HEAD`. */
  readonly ref: string;
  /** The full name of the branch that this meant, if any. Pull requests go to it. */
  readonly branch: string | null;
  /** The plan's `base` at the time. An edit of that moves the board. */
  readonly planned: string | null;
  readonly isWorkingTree: boolean;
  /** The base is a snapshot that holds uncommitted work, so it must never reach a branch of the user's or a remote. */
  readonly isUncommitted: boolean;
  readonly land: Settings["land"];
}

/** In these, `task` is a task's name, and `id` is its id on the board, which changes when it is superseded. */
export type Entry =
  | ScriptEntry
  | SuiteEntry
  | { type: "engine-started"; engine: string; pid: number; plan: string | null; fallbacks: Record<string, string[]> }
  | { type: "engine-ended"; reason: "settled" | "stopped"; branch: string | null }
  | { type: "opened"; board: string; log: string; base: string; footing?: Footing; repository?: string }
  | { type: "planned"; source: Source; digest: string; settings: Settings; order: readonly string[] }
  | {
      type: "dispatched";
      task: string;
      id: string;
      run: string;
      number: number;
      base: string;
      agent: string | null;
      conversation: string | null;
      reserved: Budget;
      /** The reservation is all that is left of the task's own cap, so no further share follows it. */
      isCapped?: boolean;
      /** Its work is done on a team's board. */
      isTeam?: boolean;
      /** The run whose result this one reviews. */
      reviews?: string;
      /** Where it went, if not to this machine. */
      fleet?: string;
      /** The digest of its set-up, copied files and variables. */
      surroundings?: string;
      /** For a task that must change a file: the digest of what it was asked. */
      asked?: string;
      /** This machine had no sandbox for its agent. */
      isUnconfined?: true;
    }
  | { type: "withdrawn"; task: string; run: string }
  | {
      type: "sealed";
      task: string;
      run: string;
      receipt: string;
      verdict: Outcome["verdict"];
      /** Of an interrupted run, which may be sealed long after that. */
      ended_at?: string;
      error: Failure | null;
      /** The failure is not the task's fault. It carries on, with its edits, and uses no retry. */
      waived: boolean;
      snapshot: { commit: string; tree: string; files: number; discarded: readonly string[] } | null;
      work: { succeeded: boolean; session: string | null } | null;
      passed: readonly Command[];
      /** Those that passed at the second try. */
      flaky?: string[];
      spend: Spend | null;
    }
  | { type: "rechecking"; task: string; run: string; recheck: string }
  /** A team's task was given a board of its own. */
  | { type: "delegated"; task: string; id: string; board: string }
  /** A team's lead has started a run. */
  | { type: "led"; task: string; id: string; lead: string }
  /** A team's board has come to rest under this receipt, for the attempt `run`. */
  | { type: "returned"; task: string; id: string; run: string; receipt: string | null; leadRuns: number }
  | { type: "reviewed"; task: string; run: string; review: string }
  /** Which of a task's candidates is to land, and the ids of those that it passes over. Null takes a pick back. */
  | { type: "picked"; task: string; winner: { id: string; task: string } | null; others: string[]; reason: string }
  | { type: "unexpanded"; task: string; reason: string }
  | { type: "refused"; task: string; run: string; error: Failure; recheck: string | null }
  /** `branch` is the task's own, under `land: separate`. */
  | { type: "landed"; task: string; id: string; landing: Landing; signature: Signature; branch?: string }
  /** The branches of a task's dependencies were merged and checked, for it to start from. */
  | ({ type: "joined"; task: string; commit: string; parents: readonly string[]; surroundings?: string } & Pick<
      Landing,
      "tree" | "checks" | "recheck"
    >)
  | { type: "unjoined"; task: string; error: Failure }
  /** What a rewind is to one branch, for tasks that each have their own. */
  | { type: "unstacked"; ids: readonly string[] }
  | { type: "rewound"; kept: number; to: string; wasMerged: boolean }
  /** `merged` are the runs whose commits the new base holds already. */
  | { type: "rebased"; base: string; footing: Footing; merged: readonly string[]; isReplayed: boolean }
  | { type: "retargeted"; footing: Footing }
  | { type: "kept"; task: string; reason: string }
  | { type: "superseded"; task: string; successor: string; reason: string }
  /** With `run`, a person has asked for that run's checks alone. With `keepsWork`, it lacks only a review. */
  | { type: "requeued"; task: string; cause: RequeueCause; run?: string; keepsWork?: boolean }
  | { type: "held"; task: string; by: string }
  | { type: "dispatch"; paused: boolean }
  | { type: "waiting"; task: string; question: string | null }
  | { type: "approved"; task: string; by: string; run: string | null }
  | { type: "rejected"; task: string; by: string }
  | { type: "paused"; agents: readonly string[]; error: Failure }
  | { type: "request"; request: string; by: string; asks: Request }
  | { type: "reply"; request: string; refusal: string | null };

export const LEDGER_SCHEMA = "aw/ledger/v1";

/** One line of a board's ledger. */
export type LedgerRecord = Entry & { schema: typeof LEDGER_SCHEMA; at: string };

/** An entry as the ledger keeps it. */
export const recordOf = <E extends Entry>(entry: E, at = new Date().toISOString()) =>
  ({ schema: LEDGER_SCHEMA, at, ...entry }) as const;

export type EntryOf<T extends Entry["type"]> = Extract<Entry, { type: T }>;

export type RecordOf<T extends Entry["type"]> = Extract<LedgerRecord, { type: T }>;
