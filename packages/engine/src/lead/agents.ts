import { agentOf, type Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { obstacleFor } from "../loop/preflight.ts";
import { charterOf, type Plan, type Settings } from "../plan/plan.ts";

/** Throws unless the agent is configured, installed, and can be held to the board's budget. */
export function requireAgent(name: string, config: Config, settings: Settings, env: NodeJS.ProcessEnv): string {
  agentOf(config, name);
  const obstacle = obstacleFor(name, config, settings, env);
  if (obstacle) throw new InputError("INVALID_ARGUMENT", `The agent "${name}" cannot be used: ${obstacle}`);
  return name;
}

/** The agents that a lead may give tasks to: those that the board names, or else all that can be used. */
export function workersFor({ source, settings }: Plan, config: Config, env: NodeJS.ProcessEnv): string[] {
  const named = charterOf(source)?.workers;
  if (named) return named.map((name) => requireAgent(name, config, settings, env));
  return Object.keys(config.agents).filter((name) => !obstacleFor(name, config, settings, env));
}
