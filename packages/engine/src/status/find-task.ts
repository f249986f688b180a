import { childrenOf } from "../flow/family.ts";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import type { Attempt } from "../store/attempt.ts";
import type { Project } from "../store/places.ts";
import { type BoardTask, gatesFor, isFanOut, LEAD, nameOf } from "../store/tasks.ts";
import { allBoards, boardCalled, boardsThatMayHave, findBoard, NOTHING_RUN, type Reading } from "./read.ts";
import { teamBoardOf, teamBoards } from "./teams.ts";

export interface FoundTask {
  readonly reading: Reading;
  readonly name: string;
  /** Undefined for the board's lead. */
  readonly task: BoardTask | undefined;
  /** The run that was named, or else the task's latest. */
  readonly attempt: Attempt | undefined;
}

function lookIn(reading: Reading, id: string): FoundTask[] {
  const run = reading.progress.attempts.get(id);
  const name = run?.task ?? id;
  const task = reading.tasks.list().find((task) => nameOf(task) === name);
  const attempt = run ?? reading.progress.attemptsOf(reading.progress.picks.of(name)?.winner?.task ?? name).at(-1);
  return task || attempt?.id === LEAD ? [{ reading, name, task, attempt }] : [];
}

/** From its root, a team's task goes by `team/id`. */
function lookInTeams(root: Reading, id: string): FoundTask[] {
  return teamBoards(root).flatMap(([team, reading]) => {
    if (reading.progress.attempts.has(id)) return lookIn(reading, id);
    return root.tasks.get(team.id) && id.startsWith(`${team.task}/`)
      ? lookIn(reading, id.slice(team.task.length + 1))
      : [];
  });
}

/** The lead of the task, if it is a team whose lead has started. */
export function leadOf({ reading, task }: FoundTask): FoundTask | undefined {
  const board = teamBoardOf(reading, task);
  return board && lookIn(board, LEAD)[0];
}

/** The task with that id in its plan, or the task of the run with that id. `board` is needed only if several have it. */
export function findTask(project: Project, id: string, board?: string): FoundTask {
  const readings = board ? [findBoard(project, board)] : boardsThatMayHave(project, id);
  const own = readings.flatMap((reading) => lookIn(reading, id));
  const found = own.length > 0 ? own : readings.flatMap((reading) => lookInTeams(reading, id));
  const [first, second] = found;
  if (!first) throw noSuchTask(id, () => (board ? readings : allBoards(project)));
  if (!second) return first;
  const boards = found.map(({ reading }) => reading.places.name);
  throw new InputError(
    "AMBIGUOUS",
    `Several boards have a task "${id}": ${boards.join(", ")}. Add --board ${boards[0]}`,
  );
}

/** The name is often a board's or a job's, so every board is read for a suggestion only if the message is. */
function noSuchTask(id: string, read: () => Reading[]): InputError {
  function cure(): string {
    try {
      const readings = read();
      const names = new Set(readings.flatMap(({ tasks }) => tasks.list().map(nameOf)));
      return readings.length > 0 ? suggest(id, [...names], "tasks") : NOTHING_RUN;
    } catch (error) {
      return (error as Error).message;
    }
  }
  let message: string | undefined;
  return Object.defineProperty(new InputError("NOT_FOUND", `There is no task "${id}".`), "message", {
    get: () => (message ??= `There is no task "${id}". ${cure()}`),
  });
}

/** For a command that takes a task or a whole board. A name that could be either is the task's. */
export function findTaskOrBoard(project: Project, id: string | undefined, board?: string): FoundTask | Reading {
  if (id === undefined) return findBoard(project, board);
  try {
    return findTask(project, id, board);
  } catch (error) {
    const reading =
      board === undefined && error instanceof InputError && error.code === "NOT_FOUND" && boardCalled(project, id);
    if (reading) return reading;
    throw error;
  }
}

/** Why a task has no attempt to show, as a sentence. */
export function whyNoAttempt({ reading, name, task }: FoundTask): string {
  const [item] = task && isFanOut(task) ? childrenOf(reading.tasks, name) : [];
  return item
    ? `"${name}" fans out, and only its items run. Name one of them, such as "${nameOf(item)}".`
    : `"${name}" has not run.`;
}

/** Whether a gate is waiting for the review of this task. */
export const decidesGate = ({ reading, task }: FoundTask): boolean =>
  task !== undefined && gatesFor(reading.tasks, task).length > 0;

/** The commit with which that attempt landed. Null if it did not, or changed nothing. */
export function landedCommitOf({ reading, attempt }: FoundTask): string | null {
  const landing = attempt && reading.progress.landings.get(attempt.id)?.landing;
  return landing && landing.run === attempt.run ? landing.commit : null;
}
