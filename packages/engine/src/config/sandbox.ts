import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Conditions } from "@aw/runner";
import { detectSandbox, secretFiles } from "@aw/subagent";
import { InputError } from "../input/error.ts";
import type { Home, Places, Project } from "../store/places.ts";
import { agentOf, type Config } from "./config.ts";
import { fleetSecrets } from "./fleet.ts";

export const expandHome = (path: string, env: NodeJS.ProcessEnv): string =>
  path.startsWith("~/") ? join(env.HOME ?? homedir(), path.slice(2)) : path;

/**
 * The sandbox for a board that uses `agents`. If one of them is sandboxed, so is every command, since commands run
 * what agents wrote. A plan of commands alone is its author's own, and has none. `isWanted` is for a worker, which
 * knows only one of the board's tasks.
 */
export async function sandboxFor(
  agents: readonly string[],
  home: Home & Pick<Project, "env">,
  places: Pick<Places, "caches">,
  config: Config,
  { isWanted = false } = {},
): Promise<Conditions["sandbox"]> {
  const wish = (name: string) => agentOf(config, name).agent.sandbox;
  if (!isWanted && agents.every((name) => wish(name) === "off")) return null;

  const { level, reason, isUnsure } = await detectSandbox(home.env);
  if (isUnsure) throw new InputError("NO_SANDBOX", `${reason} Try again, or give the agents sandbox = "off".`);
  if (level === "none") {
    const insisting = agents.find((name) => wish(name) === "required");
    if (insisting) throw new InputError("NO_SANDBOX", `The agent "${insisting}" requires a sandbox. ${reason}`);
    return null;
  }
  return { level, ...sandboxPaths(home, config), caches: places.caches };
}

/** What the configuration shows to sandboxed code, and what must be hidden from it. */
export function sandboxPaths({ env, stateDir, configFile }: Home & Pick<Project, "env">, config: Config) {
  const expand = (paths: readonly string[] = []) => paths.map((path) => expandHome(path, env));
  const secrets = Object.values(config.providers).flatMap((provider) => secretFiles(provider, env));
  return {
    writable: expand(config.sandbox.writable),
    readable: expand(config.sandbox.readable),
    hidden: [
      stateDir,
      dirname(configFile),
      ...secrets,
      ...expand(fleetSecrets(config.fleet)),
      ...expand(config.sandbox.hidden),
    ],
  };
}
