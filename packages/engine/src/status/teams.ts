import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Delegation } from "../store/delegation.ts";
import { type Places, placesOf } from "../store/places.ts";
import type { RecordOf } from "../store/records.ts";
import { logFileOf } from "../store/task-log.ts";
import { type BoardTask, LEAD } from "../store/tasks.ts";
import { type Reading, readBoard } from "./read.ts";
import type { BoardStatus } from "./status.ts";
import type { TaskStatus } from "./task-status.ts";

/** The boards of all the teams that a root has had, superseded ones included. One that never opened is left out. */
export function teamBoards({ project, progress }: Reading): [Delegation, Reading][] {
  return [...progress.teams.values()].flatMap((team) => {
    const reading = readBoard(project, team.board);
    return reading ? [[team, reading]] : [];
  });
}

/** The boards of the teams that are on a root's board now. */
export const currentTeams = (reading: Reading) => teamBoards(reading).filter(([{ id }]) => reading.tasks.get(id));

/** These landings of a root, each followed by those inside it if it is a team's, under the ids that they have there. */
export function withWorkers(reading: Reading, landings: readonly RecordOf<"landed">[]): RecordOf<"landed">[] {
  const boards = new Map(teamBoards(reading).map(([{ id }, board]) => [id, board]));
  return landings.flatMap((record) => [
    record,
    ...[...(boards.get(record.id)?.progress.landings.values() ?? [])].map((inner) => ({
      ...inner,
      task: `${record.task}/${inner.task}`,
    })),
  ]);
}

/** The files that a root's status is read from, those that its teams have yet to write included. */
export function journalsUnder({ project, places, progress }: Reading): string[] {
  const teams = [...progress.teams.values()].map(({ board }) => placesOf(project, board));
  const logsOf = ({ tasks }: Places) => (existsSync(tasks) ? readdirSync(tasks).map((log) => join(tasks, log)) : []);
  return [
    places.ledger,
    logFileOf(places, progress.opened.log),
    ...teams.flatMap((team) => [team.ledger, ...logsOf(team)]),
  ];
}

export function teamBoardOf({ project, progress }: Reading, task: BoardTask | undefined): Reading | undefined {
  const team = task && progress.teams.get(task.id);
  return team && readBoard(project, team.board);
}

/** A team's lead and tasks, under the ids that they have from its root. */
export function asChildren(team: TaskStatus, lead: BoardStatus["lead"], tasks: readonly TaskStatus[]): TaskStatus[] {
  const under = (id: string) => `${team.id}/${id}`;
  const leading: TaskStatus[] = lead
    ? [
        {
          ...team,
          ...lead,
          id: under(LEAD),
          subject: under(LEAD),
          kind: "agent",
          board: undefined,
          status: lead.phase === "completed" ? "completed" : "running",
          worker_failed: lead.phase === "failed",
          depends_on: [],
          commit: null,
          checked: null,
          redone_because: null,
          children: [],
        },
      ]
    : [];
  return [
    ...leading,
    ...tasks.map((task) => ({ ...task, id: under(task.id), depends_on: task.depends_on.map(under) })),
  ];
}
