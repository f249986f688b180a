import { existsSync } from "node:fs";
import { type Agent, agentKinds, agentSchema, OWN_LOGIN, type Provider, providerSchema } from "@aw/subagent";
import * as z from "zod";
import { InputError } from "../input/error.ts";
import { type Problem, report, validate } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import { readTextFile } from "../input/text-file.ts";
import type { Line } from "../lead/lead.ts";
import type { LeadTool } from "../lead/tool.ts";
import { check, command, list } from "../plan/fields.ts";
import { fleetSchema } from "./fleet.ts";
import { fullPath } from "./path.ts";
import { pluginsSchema } from "./plugins.ts";
import { supervisorSchema } from "./supervisor.ts";
import { parseToml } from "./toml.ts";

/** Each kind that knows its own program is an agent too. */
const builtInAgents = (): Record<string, Agent> =>
  Object.fromEntries(agentKinds().flatMap((kind) => (kind === "command" ? [] : [[kind, { kind }]])));

const paths = list(fullPath);

const configSchema = z.strictObject({
  default_provider: z.string().optional(),
  providers: z.record(z.string(), providerSchema).default({}),
  agents: z.record(z.string(), agentSchema).default({}),
  checks: z.record(z.string(), check).default({}),
  fleet: fleetSchema.optional(),
  notify: command.optional(),
  plugins: pluginsSchema.optional(),
  supervisor: supervisorSchema.optional(),
  sandbox: z
    .strictObject({ writable: paths.optional(), readable: paths.optional(), hidden: paths.optional() })
    .default({}),
});

/** The user's configuration, with the built-in agents added. */
export type Config = z.output<typeof configSchema> & {
  /** How this host gives a lead agent its tools. Leads and teams need it. */
  readonly connect?: (tools: LeadTool[]) => Promise<Line>;
};

/** Reads a config.toml. A missing one is an empty one. */
export const loadConfig = (file: string): Config => parseConfig(configText(file), file);

export const configText = (file: string): string => (existsSync(file) ? readTextFile(file, file, 1) : "");

const refusal = (problems: Problem[], file: string) =>
  new InputError(
    "INVALID_CONFIG",
    report(problems, ({ path }) => `${file}: ${path.join(".")}`),
  );

/** The plugins that a config.toml enables. The rest of it may depend on them, and is not judged. */
export function enabledPlugins(file: string): string[] {
  const parsed = validate(z.object({ plugins: pluginsSchema.optional() }), parseToml(configText(file), file));
  if ("problems" in parsed) throw refusal(parsed.problems, file);
  return [...new Set(parsed.data.plugins?.enabled)];
}

export function parseConfig(text: string, file: string): Config {
  const parsed = validate(configSchema, parseToml(text, file), { jitless: true });
  if ("problems" in parsed) throw refusal(parsed.problems, file);
  const problems = [...unknownKinds(parsed.data), ...unknownProviders(parsed.data)];
  if (problems.length > 0) throw refusal(problems, file);
  return { ...parsed.data, agents: { ...builtInAgents(), ...parsed.data.agents } };
}

/** With plugins enabled, a kind may be that of one which is not loaded. That is an error only if the agent is used. */
function unknownKinds({ agents, plugins }: Config): Problem[] {
  if (plugins?.enabled?.length) return [];
  return Object.entries(agents).flatMap(([name, { kind }]) => {
    const message = `cannot be ${JSON.stringify(kind)}. ${suggest(kind, agentKinds(), "choices")}`;
    return agentKinds().includes(kind) ? [] : { path: ["agents", name, "kind"], message };
  });
}

function unknownProviders({ agents, providers }: Config): Problem[] {
  return Object.entries(agents).flatMap(([name, { provider }]) => {
    if (provider === undefined || provider === OWN_LOGIN || Object.hasOwn(providers, provider)) return [];
    const message = `unknown provider "${provider}". ${suggest(provider, Object.keys(providers), "providers")}`;
    return { path: ["agents", name, "provider"], message };
  });
}

/** The agent called `name`, and its provider. */
export function agentOf(config: Config, name: string): { agent: Agent; provider?: Provider } {
  const agent = Object.hasOwn(config.agents, name) ? config.agents[name] : undefined;
  if (!agent) {
    const cure = suggest(name, Object.keys(config.agents), "agents");
    throw new InputError("INVALID_CONFIG", `The agent "${name}" is not configured. ${cure}`);
  }
  return { agent, provider: agent.provider === undefined ? undefined : config.providers[agent.provider] };
}

/** The agents that draw on the same account as `name`, itself included. */
export function agentsSharingAccount(config: Config, name: string): string[] {
  const account = (other: string) => {
    const { kind, provider } = agentOf(config, other).agent;
    return provider && provider !== OWN_LOGIN ? `provider ${provider}` : kind === "command" ? `agent ${other}` : kind;
  };
  return Object.keys(config.agents).filter((other) => account(other) === account(name));
}
