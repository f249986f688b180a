import type { OnEdit, PaidWork } from "@aw/engine";
import type { Flags } from "../define.ts";
import { oneLine, printJson } from "../print/terminal.ts";
import { count, dollars, numeral } from "../print/words.ts";

const MOST_NAMED = 10;

/** What an edit would redo, and what that cost the first time. */
export function paidWorkLines({ tasks, spend, is_upper_bound }: PaidWork): string[] {
  const amounts = [spend.usd !== null && dollars(spend.usd), spend.tokens !== null && count(spend.tokens, "token")];
  const cost = amounts.filter(Boolean).join(" and ");
  const past = cost ? `which cost ${spend.estimated ? "about " : ""}${cost}` : "whose cost was not reported";
  return [
    `${is_upper_bound ? "The changes to the script or its args may redo up to" : "The plan's edits would redo"} ${count(tasks.length, "finished agent task")}, ${past}:`,
    ...tasks.slice(0, MOST_NAMED).map(({ id, reason }) => `  ${oneLine(id)}  (${oneLine(reason)})`),
    ...(tasks.length > MOST_NAMED ? [`  and ${numeral(tasks.length - MOST_NAMED)} more`] : []),
  ];
}

/** Asks the person at the terminal. Undefined if there is none, or they choose neither. */
export async function askAbout(work: PaidWork, { json }: Flags, signal: AbortSignal): Promise<OnEdit | undefined> {
  if (json || !process.stdin.isTTY || !process.stderr.isTTY) return void refuse(work, json);
  console.error(paidWorkLines(work).join("\n"));
  const choices = work.can_keep ? "[r]edo them, [k]eep what is completed, or [s]top" : "[r]edo them, or [s]top";
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.on("close", () => resolve(""));
    terminal.question(`${choices}? `, { signal }).then(resolve, () => resolve(""));
  });
  terminal.close();
  if (/^\s*r(edo)?\s*$/i.test(answer)) return "redo";
  if (work.can_keep && /^\s*k(eep)?\s*$/i.test(answer)) return "keep-completed";
  return void console.error(cureFor(work));
}

function refuse(work: PaidWork, json = false): void {
  const message = [...paidWorkLines(work), cureFor(work)].join("\n");
  console.error(message);
  if (json) printJson({ ok: false, state: "waiting", error: { code: "WOULD_REDO", message }, paid_work: work });
}

function cureFor({ can_keep, is_upper_bound }: PaidWork): string {
  const redo = "Nothing was changed. Run again with --redo to redo them";
  if (is_upper_bound) return `${redo}, or with --name NAME for a second board beside this one.`;
  return can_keep
    ? `${redo}, or with --keep-completed to apply the edits only to what is unfinished.`
    : `${redo}. --keep-completed cannot keep a task whose id, kind, tier, dependencies or for_each changed, nor its dependents.`;
}
