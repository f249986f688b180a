import { existsSync, writeFileSync } from "node:fs";
import { findBoard, InputError, nameFromText, type Plan, statusOf } from "@aw/engine";
import { exportPlan, leadBoard } from "@aw/engine/lead";
import { EXIT } from "../exit.ts";
import { conclude, type Watch, watch } from "../foreground.ts";
import { interruption } from "../interrupt.ts";
import { openLine } from "../mcp/line.ts";
import { type OpenBoardFlags, openBoardFrom } from "../open-board.ts";
import { print, printJson } from "../print/terminal.ts";
import { count, dollars, quoted } from "../print/words.ts";
import { deadlineOf } from "../time-flag.ts";

const DEFAULT_USD = 10;
const DRAFT = "-draft";

interface LeadFlags extends OpenBoardFlags {
  readonly agent?: string;
  readonly model?: string;
  readonly board?: string;
  readonly planOnly?: boolean;
  readonly output?: string;
  readonly fresh?: boolean;
  readonly timeout?: string;
}

export async function lead(goal: string, flags: LeadFlags): Promise<number> {
  const { agent, model, worker: workers, planOnly, fresh, json } = flags;
  const [signal, deadline] = [interruption(), deadlineOf(flags.timeout)];
  if (goal.trim() === "")
    throw new InputError("INVALID_ARGUMENT", 'The goal is empty. Say what is wanted: aw lead "GOAL"');
  const name = (flags.board ?? nameFromText(goal)) + (planOnly ? DRAFT : "");
  const args = process.argv.slice(2).filter((arg) => arg !== "--fresh" && arg !== "--json");
  const { plan, project, config } = await openBoardFrom({ name, args, defaultUsd: DEFAULT_USD }, flags);
  const file = flags.output ?? `${plan.name.replace(/-draft$/, "")}.yaml`;
  if (planOnly && existsSync(file))
    throw new InputError("REFUSED", `${file} exists already. Name another file with --output.`);
  if (plan.settings.isBudgetDefault) {
    console.error(
      `The budget is ${dollars(plan.settings.budget.usd ?? 0)}, for the agents that report their cost. --budget-usd sets another.`,
    );
  }

  const watching = { project, board: plan.name, json, signal, deadline };
  const options = { project, config, goal, agent, model, workers, planOnly, fresh, connect: openLine };
  const ending = await watch(watching, (live) => leadBoard(plan, { ...options, ...live }));
  return planOnly && (await writePlan(plan, file, watching)) ? EXIT.done : conclude(watching, ending);
}

/** False if the lead did not finish. */
async function writePlan(plan: Plan, file: string, { project, json }: Watch): Promise<boolean> {
  const reading = findBoard(project, plan.name);
  const { lead, tasks, spend } = await statusOf(reading);
  if (lead?.phase !== "completed") return false;
  if (tasks.length === 0)
    throw Object.assign(new Error('The lead added no task. "aw logs lead" shows what it said.'), { code: "NO_TASKS" });
  writeFileSync(file, exportPlan(reading, plan.settings, plan.name.replace(/-draft$/, "")), { flag: "wx" });
  if (json) printJson({ file, tasks: tasks.length, spend });
  else
    print(
      "",
      `Wrote ${count(tasks.length, "task")} to ${file}${spend.usd === null ? "" : `, for ${dollars(spend.usd)}`}.`,
      `Read it, then: aw run ${quoted(file)}`,
    );
  return true;
}
