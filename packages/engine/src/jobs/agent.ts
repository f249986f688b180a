import { type Agent, agentSchema, type Provider, type SubagentFailure, selectProvider } from "@aw/subagent";
import { agentOf, type Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { report, validate } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import { readJsonObject } from "./json-file.ts";
import type { JobSpec } from "./records.ts";

/** Who does a job. `spec` names them, so that a retry gets the same ones whatever the default is by then. */
export interface Worker {
  readonly ok: true;
  readonly name: string;
  readonly agent: Agent;
  readonly provider?: Provider;
  readonly spec: JobSpec;
}

const USUAL: Agent = { kind: "claude", profile: "slim" };

/** The named agent with its own provider, or else a slim `claude` with the named or the default one. */
export function workerFor(config: Config, spec: JobSpec): Worker | SubagentFailure {
  const isAgent = (name = "") => !Object.hasOwn(config.providers, name) && Object.hasOwn(config.agents, name);
  // So that `aw subagent codex` works, and the name of an imported ChatGPT login.
  if (spec.agent === undefined && spec.provider !== "claude" && isAgent(spec.provider)) {
    return workerFor(config, { ...spec, agent: spec.provider, provider: undefined });
  }
  const unnamed: Agent = spec.argv ? { kind: "command" } : { ...USUAL, command: config.agents.claude?.command };
  const base = {
    ...(spec.agent === undefined ? unnamed : agentOf(config, spec.agent).agent),
    ...(spec.argv && { command: spec.argv }),
  };
  const wanted = spec.provider ?? base.provider;
  const chosen =
    wanted === undefined && (spec.agent ?? spec.argv) !== undefined ? undefined : selectProvider(config, wanted);
  if (chosen && !chosen.ok) return { ...chosen, suggestion: cureFor(chosen, wanted, config) };

  const file = spec.mcp_file === undefined ? undefined : readJsonObject(spec.mcp_file);
  const mcp = file && { mcp: { ...base.mcp, ...Object(file.mcpServers ?? file) } };
  const parsed = validate(agentSchema, { ...base, ...spec.overrides, ...mcp, provider: chosen?.name });
  if ("problems" in parsed)
    throw new InputError(
      "INVALID_ARGUMENT",
      report(parsed.problems, () => "The job's agent:"),
    );
  const name = spec.agent ?? base.kind;
  return { ok: true, name, agent: parsed.data, provider: chosen?.provider, spec: { ...spec, provider: chosen?.name } };
}

function cureFor({ error_code, suggestion }: SubagentFailure, wanted: string | undefined, config: Config): string {
  if (error_code === "UNKNOWN_PROVIDER")
    return `${suggest(wanted ?? "", Object.keys(config.providers), "providers")} "aw provider add" adds one.`;
  if (error_code === "NO_DEFAULT_PROVIDER") return `${suggestion} "aw subagent claude" uses your own login.`;
  return suggestion;
}
