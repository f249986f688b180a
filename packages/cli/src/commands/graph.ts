import { type DrawnTask, graphOf, type PlanGraph, toDot, toMermaid } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom, type PlanFlags, planFrom } from "../input/plan.ts";
import { formatOf } from "../print/formats.ts";
import { exact, print, printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";

const FORMATS: Record<string, (graph: PlanGraph) => string> = { text: toText, mermaid: toMermaid, dot: toDot };

export async function graph(file: string | undefined, flags: Flags & PlanFlags & { format?: string }) {
  const graph = graphOf(await planFrom(file, flags, configFrom(flags)));
  const draw = FORMATS[formatOf(Object.keys(FORMATS), flags)];
  if (draw) print(draw(graph));
  else printJson(graph);
  return EXIT.done;
}

const WIDEST_ID = 40;
const LONGEST_PATH = 40;

/** One line a task, with no indentation, so that a deep plan is as easy to read as a wide one. */
function toText({ board, tasks, critical_path: path }: PlanGraph): string {
  const width = tasks.reduce((widest, { id }) => Math.max(widest, Math.min(exact(id).length, WIDEST_ID)), 0);
  function line({ id, kind, depends_on, stage, critical }: DrawnTask, index: number): string {
    const number = tasks[index - 1]?.stage === stage ? "" : String(stage);
    const after = depends_on.length > 0 ? `  after ${depends_on.map(exact).join(", ")}` : "";
    const head = `${number.padStart(String(path.length).length)} ${critical ? "*" : " "} ${exact(id).padEnd(width)}`;
    return `${head}  ${kind.padEnd(7)}${after}`.trimEnd();
  }
  const shown =
    path.length > LONGEST_PATH ? [...path.slice(0, LONGEST_PATH / 2), "…", ...path.slice(-LONGEST_PATH / 2)] : path;
  return [
    `${board}: ${count(tasks.length, "task")} in ${count(path.length, "stage")}`,
    tasks.map(line).join("\n"),
    `Critical path (*): ${shown.map(exact).join(" → ")}`,
  ].join("\n\n");
}
