import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { detectSandbox, selectProvider } from "@aw/subagent";
import { gitVersion, Repository, requireUsable } from "@aw/worktree";
import { type Config, loadConfig } from "../config/config.ts";
import { listProviders } from "../config/providers.ts";
import { missingProgram, requireHead } from "../loop/preflight.ts";
import { findProject, type Home, homeOf } from "../store/places.ts";

/** One thing that aw needs. A `warning` limits what it can do; an `error` keeps any plan from running. */
export interface Finding {
  readonly name: string;
  readonly level: "ok" | "warning" | "error";
  readonly detail: string;
}

type Probe = () => Promise<string> | string;

/** Looks over this machine, and the repository at `cwd`. It runs no agent and uses no network. `extras` probe what the caller can do without. */
export async function examine(
  cwd: string,
  env: NodeJS.ProcessEnv,
  extras: Record<string, Probe> = {},
): Promise<Finding[]> {
  const home = homeOf(env);
  const findings = await Promise.all([
    find("git", "error", () => gitVersion(env)),
    find("repository", "warning", () => repositoryAt(cwd, env)),
    find("state", "error", () => stateAt(home)),
    find("configuration", "error", () => loadConfig(home.configFile) && home.configFile),
    find("sandbox", "warning", () => sandboxIn(env)),
    ...Object.entries(extras).map(([name, probe]) => find(name, "warning", probe)),
  ]);
  if (findings.some(({ name, level }) => name === "configuration" && level !== "ok")) return findings;

  const config = loadConfig(home.configFile);
  const agents = Object.entries(config.agents).map(([name, { kind }]): Finding => {
    const missing = missingProgram(config, name, env);
    return { name: `agent ${name}`, level: missing ? "warning" : "ok", detail: missing ?? `${kind}, installed` };
  });
  return [...findings, ...agents, ...(await providersIn(config, env))];
}

async function providersIn(config: Config, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const findings = (await listProviders(config, env)).map(({ name, enabled, problem, ...provider }): Finding => {
    const detail = enabled ? `${provider.base_url}, key: ${provider.secret_backend}, not contacted` : "disabled";
    return { name: `provider ${name}`, level: problem ? "warning" : "ok", detail: problem ?? detail };
  });
  const chosen = selectProvider(config);
  if (chosen.ok || !config.default_provider) return findings;
  return [
    ...findings,
    { name: "default provider", level: "warning", detail: `${chosen.error_msg} ${chosen.suggestion}` },
  ];
}

async function find(name: string, levelOfFault: Finding["level"], probe: Probe): Promise<Finding> {
  try {
    return { name, level: "ok", detail: await probe() };
  } catch (error) {
    return { name, level: levelOfFault, detail: (error as Error).message };
  }
}

async function repositoryAt(cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  const { location, stateDir } = await findProject(cwd, env);
  await using repository = await Repository.open(location, { env, scratch: stateDir });
  await requireUsable(repository, (await requireHead(repository)).id);
  return location.root;
}

function stateAt({ stateDir }: Home): string {
  mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  accessSync(stateDir, constants.W_OK);
  if (statSync(stateDir).mode & 0o002) throw new Error(`Anyone can write to ${stateDir}. Run: chmod 700 ${stateDir}`);
  return stateDir;
}

async function sandboxIn(env: NodeJS.ProcessEnv): Promise<string> {
  const { level, reason } = await detectSandbox(env);
  if (level === "none")
    throw new Error(
      `none, so claude gets edit tools and only its checks, and a command agent is not confined. ${reason}`,
    );
  return level;
}
