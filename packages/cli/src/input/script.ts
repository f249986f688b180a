import { existsSync } from "node:fs";
import { homeOf, isScriptFile, type Project, type Source, scriptOf } from "@aw/engine";
import { readTextFile } from "@aw/engine/input";
import type { ScriptOrder } from "@aw/engine/script";
import { misuse } from "@aw/engine/status";
import { projectHere } from "../process/here.ts";
import { type BudgetFlags, budgetFrom } from "./budget.ts";
import { configFrom, type PlanFlags, parameterOf } from "./plan.ts";

const MAX_ARGS_MIB = 8;

export interface ScriptFlags extends PlanFlags, BudgetFlags {
  readonly saved?: string;
  readonly argsJson?: string;
  readonly settings?: string;
  readonly concurrency?: number;
}

// QuickJS and the parser are loaded only for a script.
const scripts = () => import("@aw/engine/script");

/** The script that the command line names, by its file or as a saved workflow. Undefined if it names none. */
export async function scriptFileFrom(file: string | undefined, flags: ScriptFlags): Promise<string | undefined> {
  const home = homeOf(process.env);
  const { saved, prompt, argsJson, settings } = flags;
  if (saved !== undefined && (file ?? prompt) !== undefined) throw misuse("Give --saved, a file or -p, and only one.");
  if (saved !== undefined) return (await scripts()).requireSaved(home, saved);
  if (file !== undefined && prompt === undefined) {
    const found = isScriptFile(file) ? file : existsSync(file) ? undefined : (await scripts()).findSaved(home, file);
    if (found) return found;
  }
  if ((argsJson ?? settings) === undefined) return undefined;
  throw misuse("--args-json and --settings go with a script.");
}

/** The script's board, and the way to run it. */
export async function scriptFrom(
  file: string,
  flags: ScriptFlags,
  order: Partial<ScriptOrder> = { cwd: process.cwd() },
) {
  const { boardIfUpToDate, paidLeavesOf, planOfScript, runScript } = await scripts();
  if (flags.tag ?? flags.all) throw misuse("--tag and --all go with a task list, and not with a script.");
  const project: Project = await projectHere();
  const { name, agent, fresh, setup, copy, concurrency } = flags;
  const given: ScriptOrder = {
    file,
    name,
    agent,
    fresh,
    setup,
    copy,
    concurrency,
    checks: flags.check,
    settingsFile: flags.settings,
    budget: budgetFrom(flags),
    args: flags.argsJson === undefined ? undefined : parseArgs(flags.argsJson),
    set: flags.set && Object.fromEntries(flags.set.map(parameterOf)),
    ...order,
  };
  const planned = planOfScript(given, project, configFrom(flags));
  const paidWork = (options: Parameters<typeof runScript>[1]) => paidLeavesOf(planned, options);
  // By then the command has asked about `paidWork`, and finding it again would replay the script once more.
  const start = (options: Parameters<typeof runScript>[1]) => runScript(planned, { ...options, onEdit: "redo" });
  const finished = (options: Parameters<typeof runScript>[1]) => boardIfUpToDate(planned, options);
  return { plan: planned.plan, config: planned.config, project, start, finished, paidWork };
}

/** The script of a board that has been run, as it was last given. Undefined if the board is not a script's. */
export function scriptOfBoard(source: Source, flags: ScriptFlags) {
  const call = scriptOf(source);
  return call && "file" in source ? scriptFrom(source.file, flags, { name: call.name }) : undefined;
}

function parseArgs(given: string): unknown {
  const text = given.startsWith("@") ? readTextFile(given.slice(1), given.slice(1), MAX_ARGS_MIB) : given;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw misuse(
      `--args-json takes JSON, or @FILE. ${(error as Error).message}. For plain text, use --set NAME=VALUE.`,
    );
  }
}
