import { planJsonSchema } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom, type PlanFlags, planFrom } from "../input/plan.ts";
import { defaultPlanIn } from "../input/plan-file.ts";
import { scriptFileFrom } from "../input/script.ts";
import { snakeCased } from "../print/snake-case.ts";
import { print, printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";

export async function validate(file: string | undefined, flags: Flags & PlanFlags): Promise<number> {
  const script = await scriptFileFrom(file, flags);
  if (script) return (await import("./workflows.ts")).validateScript(script, flags);
  const plan = await planFrom(file, flags, configFrom(flags));
  const { name, settings, tasks } = plan;
  const listed = () => tasks.map(({ name, ...task }) => ({ id: name, ...task }));
  if (flags.json) printJson(snakeCased({ ok: true, board: name, settings, tasks: listed() }));
  else print(`${file ?? defaultPlanIn(".")} is valid: ${count(tasks.length, "task")} for the branch aw/${name}.`);
  return EXIT.done;
}

export function schema(): number {
  print(JSON.stringify(planJsonSchema(), null, 2));
  return EXIT.done;
}
