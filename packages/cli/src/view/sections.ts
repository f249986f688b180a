import { clock, dollars } from "@aw/engine/display";
import type { Phase, TaskStatus } from "@aw/engine/status";
import type { RunActivity } from "@aw/runner/live";
import stringWidth from "fast-string-width";
import { callText } from "../print/live.ts";
import { oneLine, paint, type Tone } from "../print/terminal.ts";
import { quoted, resetOf } from "../print/words.ts";
import { bar, cell, cut, fraction, tokensText, widest } from "./cells.ts";
import type { Scene, Worker } from "./scene.ts";

const WIDEST_NAME = 24;

const WIDEST_AGENT = 10;

/** A list that is cut short when the rows run out. Lines are made only for the rows that it gets. */
export interface Section {
  readonly length: number;
  /** What the rest are called. */
  readonly rest: string;
  lines(count: number): string[];
}

export function workers({ workers, activities }: Scene, columns: number, now: number): Section {
  const cellsOf = (worker: Worker) => {
    const activity = activities.get(worker.id);
    return {
      name: "  ".repeat(worker.depth) + oneLine(worker.name),
      agent: oneLine(worker.agent ?? ""),
      time: worker.run ? clock(now - Date.parse(worker.run.started_at)) : "",
      cost: costOf(activity),
      doing: doingOf(worker, activity),
    };
  };
  return {
    length: workers.length,
    rest: "at work",
    lines(count) {
      const rows = workers.slice(0, count).map(cellsOf);
      const width = (key: keyof (typeof rows)[number], most = columns) =>
        widest(
          rows.map((row) => row[key]),
          most,
        );
      const [names, agents] = [
        width("name", Math.min(WIDEST_NAME, Math.floor(columns / 3))),
        width("agent", columns < 70 ? 0 : WIDEST_AGENT),
      ];
      const [times, costs] = [Math.max(3, width("time")), width("cost")];
      return rows.map(({ name, agent, time, cost, doing }) => {
        const cells = [
          cell(name, names),
          agents > 0 && paint("dim", cell(agent, agents)),
          time.padStart(times),
          cost.padStart(costs),
          doing,
        ];
        return `  ${cells.filter(Boolean).join("  ")}`.trimEnd();
      });
    },
  };
}

function costOf(activity: RunActivity | undefined): string {
  if (typeof activity?.usd === "number") return dollars(activity.usd);
  return activity?.tokens ? `${tokensText(activity.tokens)} tok` : "";
}

function doingOf({ tally, agent, phase }: Worker, activity: RunActivity | undefined): string {
  if (tally) return `${bar(tally, 10)} ${fraction(tally)}`;
  if (!activity) return paint("dim", phase === "landing" ? "landing" : "starting");
  const { stage, tool, doing } = activity;
  if (tool) return `${paint("bold", oneLine(tool.name.replace(/^mcp__aw__/, "")))} ${oneLine(tool.summary)}`;
  if (stage !== "working") return `${paint("dim", stage)} ${oneLine(doing)}`;
  return doing ? oneLine(doing) : paint("dim", agent && activity.tokens !== null ? "thinking" : "working");
}

/** The word for each phase that waits for a person, and the command that answers it. */
const ASKS: Partial<Record<Phase, [word: string, verb: string]>> = {
  gate: ["gate", "approve"],
  needs_review: ["review", "diff"],
  rejected: ["rejected", "retry"],
  held: ["held", "retry"],
  todo: ["to do", "task done"],
};

export function needs({ waiting, requests }: Scene, columns: number): Section {
  const ofRequest = ({ task, permission }: Scene["requests"][number]) =>
    advice("yellow", "asks", `${oneLine(task)}: ${callText(permission)}`, command("status", task), columns);
  const ofTask = ({ id, phase, question, error }: TaskStatus) => {
    const [word, verb] = ASKS[phase] ?? [phase];
    const about = error ? `${error.message} ${resetOf(error)}` : question;
    return advice("yellow", word, oneLine(about ? `${id}: ${about}` : id), verb ? command(verb, id) : "", columns);
  };
  return {
    length: requests.length + waiting.length,
    rest: "for you",
    lines: (count) =>
      [...requests.slice(0, count).map(ofRequest), ...waiting.slice(0, count).map(ofTask)].slice(0, count),
  };
}

export function failures({ failed }: Scene, columns: number): Section {
  const line = ({ id, error }: TaskStatus) =>
    advice("red", "failed", oneLine(`${id}: ${error?.message ?? ""}`), command("logs", id), columns);
  return { length: failed.length, rest: "failed", lines: (count) => failed.slice(0, count).map(line) };
}

const command = (verb: string, task: string) =>
  `aw ${verb} ${task.startsWith("-") ? "-- " : ""}${quoted(oneLine(task))}`;

/** A command is shown whole or not at all, since half of one cannot be typed. */
function advice(tone: Tone, word: string, about: string, cure: string, columns: number): string {
  const label = `  ${paint(tone, word.padEnd(8))}  `;
  const room = columns - 12 - stringWidth(cure) - 2;
  return cure && room >= 16 ? `${label}${cut(about, room)}  ${paint("dim", cure)}` : label + about;
}
