import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Agent, agentSchema, OWN_LOGIN, type Provider, providerSchema } from "@aw/subagent";
import * as z from "zod";
import { InputError } from "../input/error.ts";
import { type Problem, report, validate } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import { readTextFile } from "../input/text-file.ts";
import { command, list } from "../plan/fields.ts";
import { supervisorSchema } from "./supervisor.ts";
import { parseToml } from "./toml.ts";

const BUILT_IN_AGENTS: Record<string, Agent> = { claude: { kind: "claude" }, codex: { kind: "codex" } };

const paths = list(
  z.string().refine((path) => isAbsolute(path) || path.startsWith("~/"), 'must start with "/" or "~/".'),
);

const configSchema = z.strictObject({
  default_provider: z.string().optional(),
  providers: z.record(z.string(), providerSchema).default({}),
  agents: z.record(z.string(), agentSchema).default({}),
  checks: z.record(z.string(), command).default({}),
  notify: command.optional(),
  supervisor: supervisorSchema.optional(),
  sandbox: z
    .strictObject({ writable: paths.optional(), readable: paths.optional(), hidden: paths.optional() })
    .default({}),
});

/** The user's configuration, with the built-in agents added. */
export type Config = z.output<typeof configSchema>;

/** Reads a config.toml. A missing one is an empty one. */
export const loadConfig = (file: string): Config => parseConfig(configText(file), file);

export const configText = (file: string): string => (existsSync(file) ? readTextFile(file, file, 1) : "");

export function parseConfig(text: string, file: string): Config {
  const refuse = (problems: Problem[]) =>
    new InputError(
      "INVALID_CONFIG",
      report(problems, ({ path }) => `${file}: ${path.join(".")}`),
    );
  const parsed = validate(configSchema, parseToml(text, file));
  if ("problems" in parsed) throw refuse(parsed.problems);
  const problems = unknownProviders(parsed.data);
  if (problems.length > 0) throw refuse(problems);
  return { ...parsed.data, agents: { ...BUILT_IN_AGENTS, ...parsed.data.agents } };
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
