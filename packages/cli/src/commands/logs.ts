import { once } from "node:events";
import { boardEvents, type FoundTask, findProject, findTaskOrBoard, taskLogs } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { eventPrinter } from "../print/events.ts";
import { oneLine, paint, plain, print, printJson } from "../print/terminal.ts";

interface LogsFlags extends Flags {
  readonly follow?: boolean;
  readonly board?: string;
}

export async function logs(id: string | undefined, { json, follow = false, board }: LogsFlags): Promise<number> {
  const target = findTaskOrBoard(await findProject(process.cwd(), process.env), id, board);
  // Following gives one JSON value a line. Otherwise there is one value in all.
  const gathered: unknown[] = [];
  const emit = follow ? printJson : (item: unknown) => void gathered.push(item);

  if (!("task" in target)) await boardEvents(target, follow, json ? emit : eventPrinter(process.stdout));
  else if (json) for await (const piece of taskLogs(target, follow)) emit(piece);
  else await printLogs(target, follow);

  if (json && !follow) printJson("task" in target ? { task: target.name, logs: gathered } : { events: gathered });
  return EXIT.done;
}

async function printLogs(found: FoundTask, follow: boolean): Promise<void> {
  let [heading, endsLine] = ["", true];
  for await (const { attempt, title, isRecheck, text } of taskLogs(found, follow)) {
    if (!process.stdout.writable) return;
    const next = `── ${oneLine(found.name)}, attempt ${attempt}, ${oneLine(title)}${isRecheck ? " on the new tip" : ""}`;
    if (next !== heading) print(`${endsLine ? "" : "\n"}${paint("dim", next)}`);
    [heading, endsLine] = [next, text.endsWith("\n")];
    if (!process.stdout.write(plain(text))) await Promise.allSettled([once(process.stdout, "drain")]);
  }
  if (!endsLine) print("");
  if (!heading) console.error(`"${oneLine(found.name)}" has ${found.attempt ? "printed nothing" : "not run"}.`);
}
