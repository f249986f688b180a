import { basename } from "node:path";
import { boardNames, InputError, type Project, type Reading, readBoard } from "@aw/engine";
import { everyTask } from "@aw/engine/display";
import { type BoardView, boardView, stampOf, type TaskView } from "@aw/engine/views";
import { isUndecided, needOf, type Tone, tallyOf } from "../shared/phases.ts";
import { troublesOf } from "../shared/troubles.tsx";

/** Only by a name that is listed, so that no path can pass for one. */
export function boardNamed(project: Project, name: string): Reading {
  const reading = boardNames(project).includes(name) && readBoard(project, name);
  if (reading) return reading;
  throw new InputError("NOT_FOUND", `There is no board "${name}" in this repository.`);
}

export interface BoardSummary extends Pick<BoardView, "board" | "state" | "branch" | "spend" | "budget"> {
  readonly tally: Record<Tone, number>;
  readonly active_at: string | null;
  /** What waits for a person and is no task's. */
  readonly trouble: string | null;
  /** The tasks that wait for a person. */
  readonly inbox: TaskView[];
  /** The agents' tasks whose commits have no signed decision on them. They may be many, so their runs are left out. */
  readonly undecided: TaskView[];
}

/** By board's folder. A board at rest is read again only once its files have changed. */
const known = new Map<string, { stamp: string; summary: BoardSummary }>();

/** The repository's boards, the most recently active first. One that cannot be read hides no other. */
export async function overviewOf(project: Project) {
  const boards: BoardSummary[] = [];
  const unreadable: { board: string; message: string }[] = [];
  for (const board of boardNames(project)) {
    try {
      boards.push(...(await summaryOf(project, board)));
    } catch (error) {
      unreadable.push({ board, message: (error as Error).message });
    }
  }
  return { repository: basename(project.location.root), boards, unreadable };
}

async function summaryOf(project: Project, name: string): Promise<BoardSummary[]> {
  const key = `${project.stateDir}\0${project.location.commonDir}\0${name}`;
  const stamp = stampOf(project, name);
  const cached = known.get(key);
  if (cached && cached.stamp === stamp) return [cached.summary];
  const reading = readBoard(project, name);
  if (!reading) return [];
  const view = await boardView(reading);
  const { board, state, branch, spend, budget, tasks, lead } = view;
  const all = everyTask(tasks);
  const summary = {
    board,
    state,
    branch,
    spend,
    budget,
    tally: tallyOf(all),
    active_at: reading.history.engine?.ended?.at ?? reading.history.engine?.at ?? null,
    trouble: troublesOf(view)[0]?.heading ?? null,
    inbox: [...(lead ? [lead] : []), ...all].filter((task) => needOf(task)),
    undecided: all.filter(isUndecided).map((task) => ({ ...task, runs: [] })),
  };
  if (stamp) known.set(key, { stamp, summary });
  return [summary];
}
