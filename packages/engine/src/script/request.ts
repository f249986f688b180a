import type { Check } from "@aw/evidence";
import { type Agent, agentSchema, OWN_LOGIN, selectProvider } from "@aw/subagent";
import * as z from "zod";
import { agentOf, type Config } from "../config/config.ts";
import { InputError, misuse } from "../input/error.ts";
import { validate } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import { MIB } from "../input/text-file.ts";
import { DEFAULT_AGENT } from "../plan/compile-task.ts";
import { choice, duration, list, table, word } from "../plan/fields.ts";
import type { AgentOverrides, TaskSpec } from "../plan/plan.ts";
import { MAX_PROMPT_MIB } from "../plan/schema.ts";

const DEFAULT_TIMEOUT_MS = 300_000;
const LONGEST_NAME = 200;

const name = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().trim());

const optionsSchema = table({
  agent: word.optional(),
  provider: name.optional(),
  model: name.optional(),
  label: name.pipe(z.string().max(LONGEST_NAME)).optional(),
  phase: name.optional(),
  timeout: z.preprocess((value) => (typeof value === "number" ? String(value) : value), duration).optional(),
  max_turns: z.int().min(0).optional(),
  max_budget_usd: z.number().min(0).optional(),
  profile: choice(["full", "slim", "slim-ro"]).optional(),
  tools: list(word).optional(),
  skills: z.boolean().optional(),
  mcp: z.boolean().optional(),
  isolation: choice(["worktree", ""]).optional(),
  schema: z.record(z.string(), z.unknown()).optional(),
  scope: list(word).optional(),
  checks: list(word).optional(),
  changes: choice(["required", "optional", "none"]).optional(),
});

type Options = z.output<typeof optionsSchema>;

/** What a script's calls may choose from, and what they get if they do not choose. */
export interface Offer {
  /** From {@link withProviderAgents}. */
  readonly config: Config;
  readonly agent: string;
  readonly model: string | null;
}

/** A call of `agent()` as a task that has no name yet. */
export interface Request {
  readonly spec: Omit<TaskSpec, "name">;
  readonly label: string | undefined;
}

const agentOn = (provider: string) => (provider === OWN_LOGIN ? DEFAULT_AGENT : `${DEFAULT_AGENT}@${provider}`);

/** Adds `claude@NAME` for each provider. Pauses, prices and concurrency all go by an agent's name. */
export function withProviderAgents(config: Config): Config {
  const { agent } = agentOf(config, DEFAULT_AGENT);
  const base: Agent =
    agent.kind === "claude" ? { ...agent, model: undefined, fallback: undefined } : { kind: "claude" };
  const added = Object.keys(config.providers).map((provider) => [agentOn(provider), { ...base, provider }]);
  return { ...config, agents: { ...Object.fromEntries(added), ...config.agents } };
}

/** `claude` on the default provider if there is one, and otherwise `claude` as it is configured. */
export function usualAgent(config: Config): string {
  const { agent } = agentOf(config, DEFAULT_AGENT);
  const chosen = selectProvider(config);
  if (agent.provider !== undefined || agent.kind !== "claude") return DEFAULT_AGENT;
  if (chosen.ok) return agentOn(chosen.name);
  if (chosen.error_code === "NO_DEFAULT_PROVIDER") return DEFAULT_AGENT;
  throw new InputError("INVALID_CONFIG", `${chosen.error_msg} ${chosen.suggestion}`);
}

/** Throws an `InputError` if the call is mistaken, or asks for more than is on offer. */
export function requestOf(call: { prompt?: unknown; options?: unknown; phase?: string }, offer: Offer): Request {
  const { prompt } = call;
  if (typeof prompt !== "string" || prompt.trim() === "") throw misuse("its prompt must be text, and not empty.");
  if (Buffer.byteLength(prompt) > MAX_PROMPT_MIB * MIB) {
    throw misuse(`its prompt is past the limit of ${MAX_PROMPT_MIB} MiB. Shorten it.`);
  }
  const options: Options = call.options === undefined || call.options === null ? {} : optionsOf(call.options);
  const agent = agentFor(options, offer);
  const configured = agentOf(offer.config, agent).agent;
  const overrides = overridesOf(options, configured, agent);
  const checks = (options.checks ?? []).map((check) => namedCheck(check, offer.config.checks));
  const caps = { maxTurns: options.max_turns || undefined, maxUsd: options.max_budget_usd || undefined };
  const spec: Request["spec"] = {
    work: { kind: "agent", agent, model: options.model || offer.model, prompt: prompt.trim(), overrides, ...caps },
    dependsOn: [],
    scope: options.scope ?? [],
    checks,
    env: {},
    changes: options.changes ?? (overrides.profile === "slim-ro" ? "none" : "optional"),
    verify: checks.length > 0 ? "checks" : "auto",
    // A script sees a failure and can try again itself, but only the engine can pass on what a check printed.
    retries: checks.length > 0 ? 1 : 0,
    timeoutMs: options.timeout ?? DEFAULT_TIMEOUT_MS,
    group: options.phase || call.phase,
    resultSchema: options.schema,
  };
  return { spec, label: options.label || undefined };
}

function optionsOf(given: unknown): Options {
  if (typeof given !== "object" || Array.isArray(given)) throw misuse("its options must be an object.");
  const parsed = validate(optionsSchema, given);
  if ("problems" in parsed) throw misuse(parsed.problems.map(({ message }) => message).join(" "));
  return parsed.data;
}

function agentFor({ agent, provider }: Options, { config, agent: usual }: Offer): string {
  if (agent && provider) throw misuse('it names both an "agent" and a "provider". Keep one.');
  if (!provider) return agent ?? usual;
  if (!Object.hasOwn(config.providers, provider) && Object.hasOwn(config.agents, provider)) return provider;
  const chosen = selectProvider(config, provider);
  if (chosen.ok) return agentOn(chosen.name);
  const isUnknown = chosen.error_code === "UNKNOWN_PROVIDER";
  const cure = isUnknown ? suggest(provider, Object.keys(config.providers), "providers") : chosen.suggestion;
  throw misuse(`${chosen.error_msg} ${cure}`);
}

/** A script may narrow what the configuration lets an agent do, and never widen it. */
function overridesOf({ tools, skills, mcp, ...options }: Options, configured: Agent, name: string): AgentOverrides {
  const profile = options.profile ?? configured.profile ?? "slim";
  const widens = (what: string) => misuse(`the agent "${name}" is configured without ${what}. Choose another agent.`);
  if (profile === "full" && (tools ?? skills ?? mcp) !== undefined) {
    throw misuse('"tools", "skills" and "mcp" do not go with the profile "full". Remove one or the other.');
  }
  if (configured.profile === "slim-ro" && profile !== "slim-ro") throw widens("the right to write");
  if (configured.profile === "slim" && profile === "full") throw widens('the profile "full"');
  if (configured.skills === false && skills) throw widens("skills");
  const extra = tools?.find((tool) => configured.tools && !configured.tools.includes(tool));
  if (extra) throw widens(`the tool ${extra}`);

  const overrides = {
    profile,
    ...(configured.kind === "claude" && tools && { tools: tools.toSorted() }),
    ...(configured.kind === "claude" && skills === false && { skills }),
    ...(configured.mcp && !(mcp ?? options.profile !== "slim-ro") && { mcp: {} }),
  };
  const parsed = (tools ?? options.profile) && validate(agentSchema, { ...configured, ...overrides });
  if (parsed && "problems" in parsed) throw misuse(parsed.problems.map(({ message }) => message).join(" "));
  return overrides;
}

function namedCheck(name: string, named: Readonly<Record<string, Check>>): Check {
  const command = Object.hasOwn(named, name) ? named[name] : undefined;
  if (command) return command;
  const cure = `${suggest(name, Object.keys(named), "named checks")} --named-check NAME=COMMAND adds one.`;
  throw misuse(`a script gives only the names of checks, and "${name}" is not one. ${cure}`);
}
