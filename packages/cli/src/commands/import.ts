import { importPlan, toYaml } from "@aw/engine/imports";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom, listOptionsFrom, type PlanFlags } from "../input/plan.ts";
import { printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";

export async function importList(file: string, flags: Flags & PlanFlags): Promise<number> {
  const options = listOptionsFrom(flags);
  const { format, document, notes } = await importPlan(file, configFrom(flags), { ...options, stdin: process.stdin });
  if (flags.json) printJson(document);
  else process.stdout.write(toYaml(document));
  const isChecked = document.checks ?? Object(document.defaults).verify;
  const advice = isChecked
    ? []
    : ['With no checks, each result waits for "aw approve". Add them with --check COMMAND.'];
  for (const note of [`Imported ${count(document.tasks.length, "task")} (${format}).`, ...notes, ...advice])
    options.onNote(note);
  return EXIT.done;
}
