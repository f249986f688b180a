import { type Home, InputError } from "@aw/engine";
import { everyTask } from "@aw/engine/display";
import type { Report, ReportedTask } from "@aw/engine/export";
import { readLogWindow, runFileOf, runView } from "@aw/engine/views";
import { type Diff, diffOfFile } from "../diff/rows.ts";

/** A browser has to lay all of them out. */
export const MOST_ROWS = 100_000;

/** What the report says of one task, as its latest attempt left it. */
export interface Section {
  readonly task: ReportedTask;
  readonly anchor: string;
  readonly isChild: boolean;
  /** The phase that begins with it. */
  readonly heading: string | null;
  readonly prompt?: string;
  readonly answer?: string;
  readonly diff?: Diff;
  /** How many of the diff's rows there is room for. */
  readonly room: number;
}

export async function sectionsOf(home: Home, { tasks }: Report): Promise<Section[]> {
  const sections: Section[] = [];
  const groups = [...new Set(tasks.map(({ group }) => group))];
  let room = MOST_ROWS;
  for (const group of groups) {
    const members = tasks.filter((task) => task.group === group);
    const isMember = new Set(members);
    for (const task of everyTask(members)) {
      const heading = task === members[0] ? (group ?? (groups.length > 1 ? "No phase" : null)) : null;
      const evidence = await evidenceOf(home, task);
      sections.push({
        task,
        anchor: `task-${sections.length + 1}`,
        isChild: !isMember.has(task),
        heading,
        room,
        ...evidence,
      });
      room = Math.max(0, room - (evidence.diff?.rows.length ?? 0));
    }
  }
  return sections;
}

/** Nothing of a run whose files are missing or do not hold. The report's faults say which those are. */
async function evidenceOf(home: Home, task: ReportedTask): Promise<Pick<Section, "prompt" | "answer" | "diff">> {
  const run = task.runs.at(-1);
  if (!run?.verdict || task.receipts[run.id] === null) return {};
  try {
    const diff = diffOfFile(runFileOf(home, run.id, "patch.diff"));
    if (task.kind === "command") return { diff };
    const { contract, outcome } = runView(home, run.id);
    if (!contract?.agent) return { diff };
    const { entries, end, size } = await readLogWindow(home, run.id, "prompt.md", { after: 0 });
    const prompt = entries.map((entry) => ("text" in entry ? entry.text : "")).join("") + (end < size ? "[cut]" : "");
    return { diff, prompt, answer: outcome?.work?.answer };
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}
