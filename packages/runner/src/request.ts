import type { Check, Command, Contract, Exam, Outcome, RunError, SigningKey, WorkReport } from "@aw/evidence";
import type { Activity, Agent, Provider, Sandbox, SubagentRequest } from "@aw/subagent";
import type { Blindfold, Commit, Repository, WorktreePool } from "@aw/worktree";
import type { Input } from "./prepare/inputs.ts";
import type { JsonSchema } from "./work/answer.ts";

/** What the machine gives to every run. */
export interface Host {
  readonly repository: Repository;
  readonly worktrees: WorktreePool;
  readonly key: SigningKey;
  /** Each run gets a folder here, named by its id. Each seal is noted in `changes.jsonl` beside this. */
  readonly runsDir: string;
  /** Each run's snapshot gets a ref under this prefix, named by its id. */
  readonly snapshotRefs: string;
  /** Holds the locks of checks, slots and ports. `locks` beside `runsDir` by default. */
  readonly locksDir?: string;
  /** Where `copy` paths are taken from, if not from the repository's checkout. */
  readonly copyFrom?: string;
  /** The caller's environment. Processes get only the allowlisted part. */
  readonly env: NodeJS.ProcessEnv;
  /** Hears of a set-up that is taking long enough for a person to wonder. */
  readonly onSlowSetup?: (task: string, command: string) => void;
}

export interface Setup {
  readonly run: Command;
  /** Globs of the tracked files that it reads; null for the whole tree. */
  readonly inputs: readonly string[] | null;
  /** Paths or globs. */
  readonly keep: readonly string[];
}

/** The surroundings in which a task's processes run: its work, its set-up and its checks. */
export interface Conditions {
  readonly board: string;
  readonly task: string;
  readonly attempt: number;
  readonly setup: Setup | null;
  /** Untracked paths to copy from the user's checkout. */
  readonly copy: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The variables that come from the environment of the machine that runs them, whether or not `env` has them. */
  readonly passedThrough?: readonly string[];
  /** By name. Each becomes a file in the folder `$AW_INPUTS`. */
  readonly inputs?: Readonly<Record<string, Input>>;
  readonly checks: readonly Check[];
  /** Run once for each pooled worktree: before its first use, and when the host is done with it. */
  readonly slot?: { readonly setup: Command | null; readonly teardown: Command | null };
  /** For each process. */
  readonly timeoutMs: number;
  readonly sandbox: Omit<Sandbox, "temp"> | null;
  /** In the sandbox, each command gets a network of its own. An agent still has the machine's. */
  readonly areCommandsOffline?: boolean;
  /** Whether its board asks for a sandbox. Another machine may have one where this one has none. */
  readonly wantsSandbox?: boolean;
  /** Keeps the repository's history from git inside the worktree. */
  readonly blindfold?: Blindfold;
}

export type Work =
  | { readonly kind: "command"; readonly command: Command }
  | {
      readonly kind: "agent";
      readonly name: string;
      readonly agent: Agent;
      readonly provider?: Provider;
      readonly model?: string;
      readonly prompt: string;
      /** Where the agent keeps its conversation. */
      readonly conversationDir: string;
      readonly resume?: string;
      /** Takes away the tools that write, where the agent has tools. */
      readonly isReadOnly?: boolean;
      readonly limits: { readonly usd: number | null; readonly tokens: number | null };
      readonly options?: Pick<SubagentRequest, "schema" | "probe" | "maxTurns" | "persistIo" | "mcpServers">;
    }
  /** It cannot start, and this is why. */
  | { readonly kind: "refused"; readonly error: RunError }
  /** An interrupted run finished the work, and only its checks remain. */
  | { readonly kind: "done"; readonly report: WorkReport };

export type AgentWork = Extract<Work, { kind: "agent" }>;

/** How people are to oversee a run. By default it has no ticket and no tier, and permission requests are denied. */
export type Oversight = Partial<Pick<Contract, "ticket" | "tier" | "permissions">>;

export interface RunRequest extends Conditions, Oversight {
  readonly id: string;
  readonly retryOf: string | null;
  readonly base: Pick<Commit, "id" | "tree">;
  /** An interrupted run on the same base, whose files to start from. */
  readonly continues: { readonly run: string; readonly tree: string } | null;
  readonly work: Work;
  readonly scope: readonly string[];
  /** The scopes of those above it, each of which binds it too. */
  readonly within?: readonly (readonly string[])[];
  readonly changes: Contract["changes"];
  /** Whether the work must hand over a completion that holds. Optional by default. */
  readonly completion?: Contract["completion"];
  /** What its result must satisfy: an agent's answer, or a command's stdout as JSON. */
  readonly resultSchema?: JsonSchema;
  /** The run whose result it reviews. */
  readonly reviews?: string;
  readonly commitMessage: string;
  /** A tree to start from in place of the base's. What differs counts as the run's change. */
  readonly files?: string;
  readonly exam?: Exam;
  /** What the agent's conversation may spend before the run fails for good. */
  readonly cap?: AgentWork["limits"];
  /** The queue of a fleet that is to take it. One machine ignores this. */
  readonly runsOn?: string;
  readonly onActivity?: (activity: Activity) => void;
}

export interface SealedRun {
  readonly outcome: Outcome;
  readonly receiptSha256: string;
}
