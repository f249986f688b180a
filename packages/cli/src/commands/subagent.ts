import { resolve } from "node:path";
import { type JobSpec, type JobTags, leadSessionIn, newOrder, parseJsonObject, readJsonObject } from "@aw/engine/jobs";
import { homeOf, InputError } from "@aw/engine/status";
import { readPrompt } from "../input/prompt.ts";
import { milliseconds } from "../input/time-flag.ts";
import { type JobFlags, runJob } from "../jobs/run-job.ts";

const ANSWER_WOULD_BE_LOST =
  "The answer would be lost: --background does not print it, and --no-persist-io does not store it. Leave one out.";

/** The options that `aw subagent` and `aw launch` share. */
export interface AgentFlags extends JobFlags, Pick<JobSpec, "ticket" | "tier" | "permissions"> {
  readonly sandbox?: string;
  readonly agent?: string;
  readonly model?: string;
  readonly profile?: string;
  readonly tools?: string;
  readonly skills?: boolean;
  readonly mcp?: string;
  readonly permissionMode?: string;
  readonly jsonSchema?: string;
  readonly timeout: string;
  readonly maxTurns?: number;
  readonly maxBudgetUsd?: number;
  readonly budgetTokens?: number;
  readonly resume?: string;
  readonly probe?: boolean;
  readonly persistIo: boolean;
  readonly leadSessionId?: string;
  readonly runId?: string;
  readonly phase?: string;
  readonly label?: string;
}

interface SubagentFlags extends AgentFlags {
  readonly prompt?: string;
  readonly promptFile?: string;
  readonly outputFormat?: "text" | "json" | "stream-json";
}

export function tagsOf({ leadSessionId, runId, phase, label }: AgentFlags): JobTags {
  const lead_session_id = leadSessionId ?? leadSessionIn(process.env);
  return { lead_session_id, group: runId ?? null, phase: phase ?? null, label: label ?? null };
}

export function subagent(provider: string | undefined, flags: SubagentFlags): Promise<number> {
  const { outputFormat = "text" } = flags;
  const tags = tagsOf(flags);
  async function order() {
    if (flags.background && !flags.persistIo) throw new InputError("INVALID_ARGUMENT", ANSWER_WOULD_BE_LOST);
    const spec = specOf(provider, flags);
    return newOrder(homeOf(process.env), { spec, tags, prompt: await promptOf(flags) }, flags.resume);
  }
  return runJob(order, {
    ...flags,
    json: flags.json || outputFormat !== "text",
    streams: outputFormat === "stream-json",
  });
}

async function promptOf({ prompt, promptFile }: SubagentFlags): Promise<string> {
  if (promptFile === undefined && prompt !== undefined) return prompt;
  if (promptFile === undefined || prompt !== undefined) {
    throw new InputError("INVALID_ARGUMENT", 'Give one of --prompt TEXT and --prompt-file FILE, where "-" is stdin.');
  }
  return readPrompt(promptFile);
}

export function specOf(provider: string | undefined, flags: AgentFlags): JobSpec {
  const { model, profile, skills, sandbox, permissionMode: permission_mode, jsonSchema } = flags;
  const tools = flags.tools?.split(",").map((tool) => tool.trim());
  const overrides = Object.entries({ model, profile, tools, skills, sandbox, permission_mode });
  const schemaIn = (given: string) =>
    /^\s*\{/.test(given) ? parseJsonObject(given, "--json-schema") : readJsonObject(given);
  return {
    cwd: process.cwd(),
    agent: flags.agent,
    provider,
    overrides: Object.fromEntries(overrides.filter(([, value]) => value !== undefined)),
    mcp_file: flags.mcp === undefined ? undefined : resolve(flags.mcp),
    schema: jsonSchema === undefined ? undefined : schemaIn(jsonSchema),
    timeout_ms: milliseconds("--timeout", flags.timeout),
    max_turns: flags.maxTurns,
    max_budget_usd: flags.maxBudgetUsd,
    max_tokens: flags.budgetTokens,
    probe: flags.probe ?? false,
    persist_io: flags.persistIo,
    ticket: flags.ticket,
    tier: flags.tier,
    permissions: flags.permissions,
  };
}
