import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { digest } from "@aw/evidence";
import { agentOf, type Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { type BoardSettings, settingsOfBoard } from "../plan/open-board.ts";
import { type Plan, type ScriptCall, scriptOf } from "../plan/plan.ts";
import { type Reading, readOrNone } from "../status/read.ts";
import { type Project, slug } from "../store/places.ts";
import type { Workflow } from "./api.ts";
import { childrenOf } from "./children.ts";
import { usualAgent, withProviderAgents } from "./request.ts";
import { savedDirOf } from "./saved.ts";
import { readScript, type Script } from "./source.ts";

/** What a person says when running a script. What is left out stays as the script's board has it. */
export interface ScriptOrder extends BoardSettings {
  readonly file: string;
  /** What the paths given to `workflow()` are relative to. */
  readonly cwd?: string;
  /** In place of `meta.name`. */
  readonly name?: string;
  /** Any JSON value. */
  readonly args?: unknown;
  /** Keys to set in `args`, over the rest. */
  readonly set?: Readonly<Record<string, string>>;
  /** For calls that name none. */
  readonly agent?: string;
  /** The board is starting over, so an agent that nobody named is chosen anew. */
  readonly fresh?: boolean;
}

/** A script, ready to run. */
export interface ScriptPlan {
  /** It has no tasks of its own. */
  readonly plan: Plan;
  readonly script: Script;
  /** With the board's named checks, and an agent for each provider. */
  readonly config: Config;
  /** The script that `workflow(path)` means. */
  child(path: string): Script;
  /** Its board as it was a moment ago, if it has one. */
  readonly reading: Reading | undefined;
}

/** Checks a script and puts together its board's settings. Nothing is run or written. */
export function planOfScript(order: ScriptOrder, project: Project, base: Config): ScriptPlan {
  const script = readScript(order.file);
  const name = slug(order.name ?? script.meta.name);
  if (!name) throw new InputError("INVALID_PLAN", `${order.file}: its name needs a letter or a digit.`);
  const reading = readOrNone(project, name, order.fresh);
  const recorded = reading?.progress.plan;
  const earlier = recorded && scriptOf(recorded.source);
  const { plan, settings } = settingsOfBoard(name, order, earlier && recorded.settings, base, earlier?.namedChecks);
  const config = withProviderAgents({ ...base, checks: plan.namedChecks });

  if (settings.land === "separate") {
    throw new InputError(
      "INVALID_PLAN",
      'A script\'s leaves build on each other, so remove "land: separate" from its settings.',
    );
  }

  const given = order.args === undefined ? earlier?.args : order.args;
  const chosen = order.agent ?? (earlier?.isAgentChosen ? earlier.agent : undefined);
  const call: ScriptCall = {
    args: order.set ? { ...Object(given), ...order.set } : given,
    agent: chosen ?? (order.fresh ? undefined : earlier?.agent) ?? usualAgent(base),
    isAgentChosen: chosen !== undefined,
    cwd: order.cwd ?? earlier?.cwd ?? project.location.root,
    name: order.name,
    isSaved: dirname(order.file) === savedDirOf(project),
    namedChecks: plan.namedChecks,
  };
  agentOf(config, call.agent);
  const file = join(realpathSync(dirname(resolve(order.file))), basename(order.file));
  const whole = digest(
    JSON.stringify([settings, script.text, call.args, call.agent, config.agents, config.checks, config.providers]),
  );
  const refuse: Plan["refuse"] = (problems) => {
    const lines = problems.map(({ message }) => `${order.file}: ${message}`);
    throw new InputError("INVALID_PLAN", lines.join("\n"));
  };
  return {
    script,
    config,
    reading,
    child: childrenOf(file, call.cwd, project),
    plan: { ...plan, name, source: { file, script: call }, settings, tasks: [], digest: whole, refuse },
  };
}

export function workflowOf({ plan, script, config, child }: ScriptPlan): Workflow {
  const call = scriptOf(plan.source);
  if (!call) throw new Error("This plan is not a script's.");
  const offer = { config, agent: call.agent, model: script.meta.model || null };
  return { script, child, offer, args: call.args, budget: plan.settings.budget };
}
