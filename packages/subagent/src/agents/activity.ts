import type { Fault } from "../results/classify.ts";
import type { Verdict } from "../results/result.ts";
import type { ModelUsage, Usage } from "../results/usage.ts";
import type { PermissionRequest } from "./attendant.ts";

/** Something that an agent did. Usage is the running total of this run. */
export type Activity =
  | { type: "session"; sessionId: string }
  | { type: "tool"; name: string; summary: string }
  | { type: "usage"; usage: Usage; costUsd: number | null }
  | { type: "text"; text: string };

/** What a tool answered, as far as it is text. Only a stored log is read for it. */
export interface ToolOutput {
  type: "result";
  failed: boolean;
  text: string;
}

/** An agent's own account of how its run ended. */
export interface Report {
  sessionId?: string;
  /** Without one, the last text is the answer. */
  answer?: string;
  structured?: unknown;
  /** Present if the run failed: a fault still has to be classified. */
  error?: { fault: Fault } | { verdict: Verdict; text: string };
  /** Of the whole conversation. The empty name stands for the model that was asked for. */
  models?: ModelUsage;
  /** `models` leaves out what its subagents used. */
  isPartial?: boolean;
  costUsd?: number;
  turns?: number;
  denials?: string[];
  /** The turn was cut short. */
  wasAborted?: boolean;
}

/** What the lines of every kind of agent are translated into. */
export type AgentEvent =
  | Exclude<Activity, { type: "usage" }>
  /**
   * The counts so far for one model call, which later events for the same call raise. `continues`: it used a tool.
   * `costUsd`: the agent's own figure for the run so far.
   */
  | { type: "tokens"; call: string; model?: string; usage: Usage; continues?: boolean; costUsd?: number }
  /** A failed call that the agent means to repeat. */
  | { type: "retry"; fault: Fault; attempt: number }
  | { type: "limit"; resetsAt: number }
  | { type: "heard" | "withdrawn"; id: string }
  | { type: "permission"; request: PermissionRequest }
  | { type: "call"; id: string; tool: string; input: unknown }
  | { type: "return"; id: string; failed: boolean; output: string }
  | { type: "report"; report: Report };

const SUMMARY_LENGTH = 200;

export const toolEvent = (name: string, input: unknown): AgentEvent => ({
  type: "tool",
  name,
  summary: summaryOf(input),
});

/** A tool's answer, which both APIs give as a string or as blocks. */
export type Content = string | { type: string; text?: string }[];

export const textOf = (content: Content = ""): string =>
  Array.isArray(content) ? content.map(({ type, text }) => text ?? `[${type}]`).join("\n") : (content ?? "");

/** A tool call in one short line: its most telling argument, or else all of them. */
export function summaryOf(input: unknown): string {
  const { command, file_path, pattern, url, query, description } = Object(input);
  const telling = [input, command, file_path, pattern, url, query, description].find((v) => typeof v === "string");
  const text: string = telling ?? JSON.stringify(input ?? {});
  return text.slice(0, SUMMARY_LENGTH).replace(/\s+/g, " ").trim();
}
