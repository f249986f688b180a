import { existsSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError, nameFromText, type Plan, type Reading, readBoard, slug, statusOf } from "@aw/engine";
import { exportPlan, leadAnswer, leadBoard } from "@aw/engine/lead";
import { conclude, watch } from "../boards/foreground.ts";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { type OpenBoardFlags, openBoardFrom } from "../input/open-board.ts";
import { deadlineOf } from "../input/time-flag.ts";
import { plain, print, printJson } from "../print/terminal.ts";
import { count, dollars, quoted } from "../print/words.ts";
import { interruption } from "../process/interrupt.ts";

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
  const { agent, model, planOnly: isDraft = false, fresh = false, json } = flags;
  const [signal, deadline] = [interruption(), deadlineOf(flags.timeout)];
  if (goal.trim() === "")
    throw new InputError("INVALID_ARGUMENT", 'The goal is empty. Say what is wanted: aw lead "GOAL"');
  const name = slug(flags.board ?? nameFromText(goal)).slice(0, 50);
  const file = flags.output ?? `${name}.yaml`;
  if (isDraft) requireWritable(file);
  const args = process.argv.slice(2).filter((arg) => arg !== "--fresh" && arg !== "--json");
  const board = { name: isDraft ? `${name}-draft` : name, args, lead: { goal, isDraft, fresh, agent, model } };
  const { plan, project, config } = await openBoardFrom(board, flags);
  const { usd, tokens } = plan.settings.budget;
  if (plan.settings.isBudgetDefault)
    console.error(`The budget is ${dollars(usd ?? 0)} and ${count(tokens ?? 0, "token")}. --budget-usd sets another.`);

  const watching = { project, board: plan.name, json, signal, deadline };
  const options = { project, config, goal, fresh };
  const ending = await watch(watching, (live) => leadBoard(plan, { ...options, ...live }));
  const reading = readBoard(project, plan.name);
  const answer = reading ? plain(leadAnswer(reading)).trim() : "";
  if (answer && !json) print("", "The lead says:", answer.replace(/^/gm, "  │ "));
  return isDraft && reading && (await writePlan(reading, plan, { name, file, json }))
    ? EXIT.done
    : conclude(watching, ending);
}

function requireWritable(file: string): void {
  const problem = existsSync(file)
    ? "exists already"
    : !existsSync(dirname(file)) && "is in a folder that does not exist";
  if (problem) throw new InputError("REFUSED", `${file} ${problem}. Name another file with --output.`);
}

/** False if the lead did not finish. */
async function writePlan(
  reading: Reading,
  plan: Plan,
  { name, file, json }: Flags & { name: string; file: string },
): Promise<boolean> {
  const { lead, tasks, spend } = await statusOf(reading);
  if (lead?.phase !== "completed") return false;
  writeFileSync(file, exportPlan(reading, plan.settings, name), { flag: "wx" });
  if (json) printJson({ file: resolve(file), tasks: tasks.length, spend });
  else
    print(
      "",
      `Wrote ${count(tasks.length, "task")} to ${file}${spend.usd === null ? "" : `, for ${dollars(spend.usd)}`}.`,
      `Read it, then: aw run ${quoted(file)}`,
    );
  return true;
}
