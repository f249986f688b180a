import { existsSync } from "node:fs";
import {
  agentOf,
  type Config,
  findProject,
  homeOf,
  InputError,
  loadConfig,
  loadPlan,
  type Plan,
  planOfPrompt,
  resolveCheck,
} from "@aw/engine";

export const DEFAULT_PLAN = "plan.yaml";

export interface PlanFlags {
  readonly prompt?: string;
  readonly check?: string[];
  readonly setup?: string;
  readonly copy?: string[];
  readonly agent?: string;
  readonly name?: string;
  readonly namedCheck?: string[];
}

const misuse = (message: string) => new InputError("INVALID_ARGUMENT", message);

/** The user's configuration, with the checks that the command line names. */
export function configFrom({ namedCheck = [] }: Pick<PlanFlags, "namedCheck"> = {}): Config {
  const config = loadConfig(homeOf(process.env).configFile);
  const named = namedCheck.map((pair) => {
    const [, name, command] = pair.match(/^([^=]+)=(.+)$/s) ?? [];
    if (!name || !command) throw misuse(`--named-check takes NAME=COMMAND, not "${pair}".`);
    return [name, command];
  });
  return { ...config, checks: { ...config.checks, ...Object.fromEntries(named) } };
}

/** The commands that `checks` stand for. Throws unless the agent is configured. */
export function checksForAgent(agent: string, checks: readonly string[]) {
  const config = configFrom();
  agentOf(config, agent);
  return checks.map((check) => resolveCheck(check, config.checks));
}

/** The plan that the command line gives, as a file or as a prompt. */
export async function planFrom(file: string | undefined, flags: PlanFlags, config: Config): Promise<Plan> {
  const { prompt, check, setup, copy, agent, name } = flags;
  if (prompt !== undefined) {
    if (file !== undefined)
      throw misuse(`Give a plan file or -p, not both. If "${file}" is part of the prompt, quote it all.`);
    const { location } = await findProject(process.cwd(), process.env);
    return planOfPrompt({ prompt, checks: check, setup, copy, agent, name }, location.root, config);
  }
  if (check ?? setup ?? copy ?? agent ?? name)
    throw misuse("--check, --setup, --copy, --agent and --name go with -p. For a plan file, put them in the file.");
  if (file === undefined && !existsSync(DEFAULT_PLAN)) {
    throw misuse(`There is no ${DEFAULT_PLAN} here. Name a plan, write one with "aw init", or give a task with -p.`);
  }
  return loadPlan(file ?? DEFAULT_PLAN, config);
}
