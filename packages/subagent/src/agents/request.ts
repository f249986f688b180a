import * as z from "zod";
import { kindProblem } from "../kinds/registry.ts";
import type { ProcessRequest } from "../process/run.ts";
import type { ProcessRef } from "../process/table.ts";
import { type Provider, providerSchema } from "../providers/provider.ts";
import { OWN_LOGIN } from "../providers/select.ts";
import { Refusal } from "../results/result.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Activity } from "./activity.ts";
import { type Agent, agentSchema, mcpServersSchema, measuresCost, measuresTokens } from "./agent.ts";
import type { Attendant } from "./attendant.ts";

const PROMPT_LIMIT_BYTES = 8 * 1024 * 1024;
/** Linux allows 128 KiB for one argument. */
const ARGUMENT_LIMIT_BYTES = 120 * 1024;

export type McpServers = z.infer<typeof mcpServersSchema>;

/** One run of an agent. */
export interface SubagentRequest {
  agent: Agent;
  /** Without one, the agent uses the user's own login or key. */
  provider?: Provider;
  prompt: string;
  cwd: string;
  /** The caller's environment, of which the agent gets an allowlist. Default: `process.env`. */
  hostEnv?: NodeJS.ProcessEnv;
  /** Added to the agent's environment. */
  env?: Record<string, string>;
  /** More values to mask in what it prints, besides its keys. */
  secrets?: string[];
  runId?: string;
  /** The file that stdout is appended to, with keys masked. For a command agent stderr goes there too. */
  log?: string;
  stderrLog?: string;
  /** `false` stores neither logs nor the conversation. */
  persistIo?: boolean;
  /** A private folder for settings and the conversation; give the same one to `resume`. Default: a temporary one. */
  stateDir?: string;
  /** A model's name, or `fast`, `default` or `strong`. */
  model?: string;
  sandbox?: Sandbox;
  /** Without a sandbox, `claude` gets edit tools and only these commands. */
  allowedCommands?: string[];
  /** Servers whose tools the agent may call without asking, whatever its profile. */
  mcpServers?: McpServers;
  /** A JSON Schema that the answer must satisfy. */
  schema?: Record<string, unknown>;
  /** The `session_id` of the conversation to continue. */
  resume?: string;
  /** Checks the provider and its key before the agent starts. */
  probe?: boolean;
  /** Default: five minutes. `Infinity` means none. */
  timeoutMs?: number;
  /** The caps count this run alone, also when it resumes a conversation. */
  maxBudgetUsd?: number;
  maxTokens?: number;
  maxTurns?: number;
  /** Default: 256 MiB. */
  maxOutputBytes?: number;
  signal?: AbortSignal;
  onSpawn?: (process: ProcessRef) => void;
  onActivity?: (activity: Activity) => void;
  attendant?: Attendant;
  /** Makes the run interactive: the agent shows its own interface there, and gets the prompt as its last argument. */
  terminal?: ProcessRequest["terminal"];
  /** More folders that the agent may reach from its sandbox, whatever its profile. */
  mailbox?: { readable: string; writable: string };
}

const limit = z.union([z.number().positive(), z.literal(Number.POSITIVE_INFINITY)]).optional();
/** It becomes an argument, and must not be read as an option. */
const word = z.string().regex(/^[^\s-]/, "must not be empty or start with a dash");

const requestSchema = z.object({
  agent: agentSchema,
  provider: providerSchema.optional(),
  prompt: z.string().refine((text) => Buffer.byteLength(text) <= PROMPT_LIMIT_BYTES, "is over the limit of 8 MiB"),
  cwd: z.string().min(1),
  model: word.optional(),
  resume: word.optional(),
  mcpServers: mcpServersSchema.optional(),
  timeoutMs: limit,
  maxBudgetUsd: limit,
  maxTokens: limit,
  maxTurns: z.int().positive().optional(),
  maxOutputBytes: limit,
});

export const isCapped = (cap: number | undefined): cap is number => Number.isFinite(cap);

/** Refuses a request that cannot be run as it asks. */
export function checkRequest(request: SubagentRequest): void {
  const bad = (message: string) => new Refusal("SUBAGENT_BAD_ARGS", message);
  const issue = requestSchema.safeParse(request, { jitless: true }).error?.issues[0];
  if (issue) throw bad(`${issue.path.join(".") || "request"}: ${issue.message}`);

  const { agent, provider, prompt, sandbox, maxBudgetUsd } = request;
  const unknown = kindProblem(agent.kind);
  if (unknown) throw bad(`agent.kind: ${unknown}`);
  if (agent.kind !== "command" && prompt.trim() === "") throw bad("prompt: is empty");
  if (request.terminal) {
    if (Buffer.byteLength(prompt) > ARGUMENT_LIMIT_BYTES)
      throw bad("prompt: is over an interactive run's limit of 120 KiB");
    if ([maxBudgetUsd, request.maxTokens, request.maxTurns].some(isCapped) || request.schema) {
      throw bad("An interactive agent reports no usage or answer, so it takes no cap and no schema.");
    }
  }
  if (!provider && agent.provider && agent.provider !== OWN_LOGIN) {
    throw new Refusal("UNKNOWN_PROVIDER", `The provider "${agent.provider}" is not configured.`);
  }
  if (provider?.enabled === false) throw new Refusal("PROVIDER_DISABLED", "The agent's provider has enabled = false.");
  if (isCapped(maxBudgetUsd) && !measuresCost({ ...agent, model: request.model ?? agent.model }, provider)) {
    throw bad("maxBudgetUsd: this agent's cost cannot be measured. Give its provider prices, or cap tokens.");
  }
  if (isCapped(request.maxTokens) && !measuresTokens(agent)) {
    throw bad("maxTokens: this agent reports no tokens, so nothing could stop it. Drop the cap, or limit its time.");
  }
  if (!sandbox && agent.sandbox === "required") {
    throw new Refusal("SANDBOX_UNAVAILABLE", 'The agent has sandbox = "required", and there is no sandbox.');
  }
}
