import type { VerifyPolicy } from "@aw/board";
import type { Check, Command, Contract, Tier } from "@aw/evidence";
import type { Conditions, JsonSchema, Setup } from "@aw/runner";
import type { Agent } from "@aw/subagent";
import type { ListOptions } from "../imports/convert.ts";
import type { Problem } from "../input/problems.ts";
import type { Evaluating, Trial } from "../trials/trial.ts";

/** Variables by name. A null value is taken from the caller's environment when a process starts. */
export type Variables = Readonly<Record<string, string | null>>;

/** How a script's call narrows a configured agent. */
export type AgentOverrides = Pick<Agent, "profile" | "tools" | "skills" | "mcp">;

export type TaskWork =
  | { readonly kind: "command"; readonly command: Command }
  | {
      readonly kind: "agent";
      readonly agent: string;
      readonly model: string | null;
      readonly prompt: string;
      readonly overrides?: AgentOverrides;
      readonly maxTurns?: number;
      readonly maxUsd?: number;
    }
  | {
      readonly kind: "gate";
      readonly question: string;
      /** The task whose review decides it. */
      readonly approvalFor?: string;
    }
  /** On an open board: whoever claims it does it. */
  | { readonly kind: "self" };

/** A place in a task's result. */
export interface Reference {
  readonly from: string;
  readonly pointer: string;
}

export interface Binding extends Reference {
  readonly isRequired: boolean;
  readonly maxBytes: number;
}

export type ForEach = { readonly list: readonly unknown[] } | { readonly globs: readonly string[] } | Reference;

/** One of a fan-out's values, and its place among them. */
export interface Item {
  readonly parent: string;
  readonly index: number;
  readonly value: unknown;
}

/** One of the agents that compete for a task. */
export interface Candidate {
  readonly id: string;
  readonly agent: string;
  readonly model: string | null;
}

export const PICK_RULES = ["smallest", "cheapest", "first"] as const;

export type PickRule = (typeof PICK_RULES)[number];

/** An agent that must approve a result. `prompt` says what to look for, and may be empty. */
export interface Reviewer {
  readonly agent: string;
  readonly model: string | null;
  readonly prompt: string;
}

/** What one level of a hierarchy may use and hand on. Null is no limit. */
export interface Authority extends Budget {
  readonly level: "root" | "team" | "worker";
  readonly agents: readonly string[] | null;
  readonly models: readonly string[] | null;
  /** By name. */
  readonly checks: readonly string[] | null;
  /** Outermost first. A change must be within each. */
  readonly scopes: readonly (readonly string[])[];
  readonly workers: number | null;
  readonly concurrency: number | null;
  readonly retries: number | null;
  readonly timeMs: number | null;
}

export interface Team extends Authority {
  readonly namedChecks: Charter["namedChecks"];
}

/** A task with every default filled in. It is stored as the payload of the board's task. */
export interface TaskSpec {
  /** Its id in the plan. */
  readonly name: string;
  readonly work: TaskWork;
  readonly dependsOn: readonly string[];
  readonly scope: readonly string[];
  /** Besides the plan's. */
  readonly checks: readonly Check[];
  readonly env: Variables;
  readonly changes: Contract["changes"];
  readonly verify: VerifyPolicy;
  readonly retries: number;
  readonly timeoutMs: number;
  readonly completion?: Contract["completion"];
  readonly tier?: Tier;
  readonly runsOn?: string;
  readonly permissions?: Contract["permissions"];
  readonly review?: Reviewer;
  /** Makes its agent the lead of a team with these limits. */
  readonly team?: Team;
  /** Scopes that bind it besides its own. */
  readonly within?: Authority["scopes"];
  /** The phase that views show it under. */
  readonly group?: string;
  readonly resultSchema?: JsonSchema;
  readonly inputs?: Readonly<Record<string, Binding>>;
  /** The plan's parameters on which its result depends. */
  readonly params?: Readonly<Record<string, string>>;
  /** Makes it a fan-out: it does not run, and is the pattern for a task per item. */
  readonly forEach?: ForEach;
  readonly item?: Item;
  /** Its items are candidates, or it is one of them: only the one that this rule picks lands. */
  readonly pick?: PickRule;
  /** For a script's call: how it is found again, and what the script called it. */
  readonly leaf?: { readonly key: string; readonly label?: string };
  readonly trial?: Trial;
}

export interface Budget {
  readonly usd: number | null;
  readonly tokens: number | null;
}

/** What holds for all of a plan's tasks. */
export interface Settings {
  readonly evaluating?: Evaluating;
  /** What the work starts from, as git names it. Null for HEAD. */
  readonly base: string | null;
  /** On one branch, or each task on its own. */
  readonly land: "together" | "separate";
  readonly concurrency: number;
  readonly budget: Budget;
  /** Nobody asked for this budget, so an agent whose cost is unknown is not refused under it. */
  readonly isBudgetDefault: boolean;
  readonly onRateLimit: "wait" | "stop";
  readonly setup: Setup | null;
  readonly copy: readonly string[];
  readonly env: Variables;
  readonly checks: readonly Check[];
  /** For the finished tip alone. */
  readonly finalChecks?: readonly Check[];
  /** The checks may fail on the base. */
  readonly fixesChecks?: boolean;
  /** How many tasks in a row may fail the same way. Zero is any number. */
  readonly pauseAfter?: number;
  readonly slot?: Conditions["slot"];
}

/**
 * Where a plan came from: a file, or the arguments of `aw` that stand for one. An open board has no tasks of its own;
 * leads, people and scripts add them.
 */
export type Source =
  | {
      readonly set?: Readonly<Record<string, string>>;
      readonly file: string;
      readonly script?: ScriptCall;
      readonly list?: ListOptions;
    }
  | { readonly args: readonly string[]; readonly open?: Charter };

/** What a script's board remembers of how it was run. */
export interface ScriptCall {
  readonly args?: unknown;
  /** For calls that name none. */
  readonly agent: string;
  /** Whether a person chose that agent. */
  readonly isAgentChosen: boolean;
  readonly cwd: string;
  /** In place of its own. */
  readonly name?: string;
  readonly isSaved: boolean;
  readonly namedChecks: Readonly<Record<string, Check>>;
}

/** What an open board remembers of who may plan it, and with what. */
export interface Charter {
  /** The digest of its lead's goal, if aw started a lead. */
  readonly goal: string | null;
  /** Who leads it, as far as a person has said. */
  readonly lead?: { readonly agent?: string; readonly model?: string };
  /** The limits of the team whose board it is. */
  readonly team?: Authority;
  /** Its lead only writes a plan. */
  readonly isDraft: boolean;
  /** The agents that a lead may use; null for all. */
  readonly workers: readonly string[] | null;
  readonly namedChecks: Readonly<Record<string, Check>>;
}

export const charterOf = (source: Source): Charter | undefined => ("args" in source ? source.open : undefined);

export const isOpen = (source: Source): boolean => charterOf(source) !== undefined;

export const scriptOf = (source: Source): ScriptCall | undefined => ("file" in source ? source.script : undefined);

export const isScriptFile = (path: string): boolean => /\.[cm]?js$/i.test(path);

/** Whether all its tasks are known before it runs. A lead's and a script's are not. */
export const listsTasks = (source: Source): boolean => !isOpen(source) && !scriptOf(source);

/** A valid plan. */
export interface Plan {
  /** Fit for a folder and a branch. */
  readonly name: string;
  readonly source: Source;
  readonly settings: Settings;
  /** In the order of the file. */
  readonly tasks: readonly TaskSpec[];
  /** The configuration's and the plan's. */
  readonly namedChecks: Record<string, Check>;
  /** Of the settings and the tasks. */
  readonly digest: string;
  /** Throws an `InputError` that places each problem in the plan's file. */
  refuse(problems: readonly Problem[]): never;
}

export const DEFAULT_TIMEOUT_MS = 60 * 60 * 1000;
export const DEFAULT_AGENT_RETRIES = 1;
