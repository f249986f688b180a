import { existsSync } from "node:fs";
import {
  agentOf,
  type Config,
  homeOf,
  isScriptFile,
  loadConfig,
  openPlan,
  type Plan,
  planOfPrompt,
  resolveCheck,
} from "@aw/engine";
import { misuse } from "@aw/engine/status";
import { added } from "../plugins/added.ts";
import { oneLine } from "../print/terminal.ts";
import { projectHere, projectIfAny } from "../process/here.ts";
import { defaultPlanIn, noSuchPlan } from "./plan-file.ts";

export interface PlanFlags {
  readonly prompt?: string;
  readonly check?: string[];
  readonly setup?: string;
  readonly copy?: string[];
  readonly agent?: string;
  readonly name?: string;
  readonly namedCheck?: string[];
  readonly set?: string[];
  readonly tag?: string;
  readonly all?: boolean;
  readonly fresh?: boolean;
}

/** The user's configuration, with the checks that the command line names. */
export function configFrom({ namedCheck = [] }: Pick<PlanFlags, "namedCheck"> = {}): Config {
  const config = loadConfig(homeOf(process.env).configFile);
  const named = namedCheck.map((pair) => {
    const [, name, command] = pair.match(/^([^=]+)=(.+)$/s) ?? [];
    if (!name || !command) throw misuse(`--named-check takes NAME=COMMAND, not "${pair}".`);
    return [name, command];
  });
  const connect: Config["connect"] = async (tools) => (await import("../mcp/line.ts")).openLine(tools);
  return { ...config, connect, checks: { ...config.checks, ...Object.fromEntries(named) } };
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
    if (flags.set ?? flags.tag ?? flags.all) throw misuse("--set, --tag and --all go with a file, and not with -p.");
    const { location } = await projectHere();
    return planOfPrompt({ prompt, checks: check, setup, copy, agent, name }, location.root, config);
  }
  if (file === undefined && (check ?? setup ?? copy ?? agent ?? name))
    throw misuse("--check, --setup, --copy, --agent and --name go with -p or a task list. A plan file holds its own.");
  if (file !== undefined && isScriptFile(file))
    throw misuse(`${file} is a script, whose tasks are known only as it runs. "aw status" lists them then.`);
  if (file === "-") throw misuse("A board needs a file to continue from. Make one: aw plan import - > plan.yaml");
  const path = file ?? defaultPlanIn(".");
  if (path === undefined || !existsSync(path)) throw noSuchPlan(file, await projectIfAny());
  const set = flags.set && Object.fromEntries(flags.set.map(parameterOf));
  return openPlan(path, config, { ...listOptionsFrom(flags), set, fresh: flags.fresh });
}

export function parameterOf(pair: string): [string, string] {
  const [, name, value = ""] = pair.match(/^([^=]+)=(.*)$/s) ?? [];
  if (!name) throw misuse(`--set takes NAME=VALUE, not "${pair}".`);
  return [name, value];
}

/** How the command line asks for another tool's list to be read. */
export function listOptionsFrom({ tag, all, check, setup, copy, agent, name }: PlanFlags) {
  return {
    list: { tag, all, check, setup, copy, agent, name },
    project: projectIfAny,
    importers: async () => added.importers,
    onNote: (note: string) => console.error(oneLine(note)),
  };
}
