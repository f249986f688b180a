import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { Board } from "@aw/board";
import { isLocked, replayJournal } from "@aw/journal";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import type { Settings } from "../plan/plan.ts";
import { blameDamage, damaged } from "../store/damage.ts";
import { History } from "../store/history.ts";
import { mayMention } from "../store/mention.ts";
import { boardsDirOf, type Places, type Project, placesOf, slug } from "../store/places.ts";
import { Progress } from "../store/progress.ts";
import { type LedgerRecord, type RecordOf, recordOf } from "../store/records.ts";
import { FIRST_OPEN_LOG, logFileOf, readTasks } from "../store/task-log.ts";
import type { Payload, Tasks } from "../store/tasks.ts";
import { isTeamBoard, rootOf } from "../teams/names.ts";

/** A board's journals as they are now. Reading takes no lock and changes nothing. */
export interface Reading {
  readonly project: Project;
  readonly places: Places;
  readonly history: History;
  readonly progress: Progress;
  readonly plan: Pick<RecordOf<"planned">, "source" | "digest" | "order"> & {
    settings: Pick<Settings, "budget" | "evaluating">;
  };
  readonly tasks: Tasks;
  readonly isEngineAlive: boolean;
}

export function readHistory(places: Places): History {
  const history = new History();
  replayJournal<LedgerRecord>(places.ledger, { onRecord: (record) => history.apply(record) });
  return history;
}

/** Undefined if no plan of that name has been run. */
export function readBoard(project: Project, name: string): Reading | undefined {
  const places = placesOf(project, name);
  try {
    return readJournals(project, places);
  } catch (error) {
    return blameDamage(places, error);
  }
}

/** Starting over is the cure for a board that cannot be read. */
export function readOrNone(project: Project, name: string, isFresh = false): Reading | undefined {
  try {
    return readBoard(project, name);
  } catch (error) {
    if (isFresh && error instanceof InputError) return undefined;
    throw error;
  }
}

function readJournals(project: Project, places: Places): Reading | undefined {
  const wasAlive = isLocked(places.lock);
  const sizeNow = () => statSync(places.ledger, { throwIfNoEntry: false })?.size;
  const [size, first] = [sizeNow(), readHistory(places)];
  if (!first.progress) return readUnopened(project, places);
  const tasks = readTasks(places, first.progress);
  // The ledger is written ahead of the tasks, so one that has grown must be read after them.
  const history = sizeNow() === size ? first : readHistory(places);
  const { progress } = history;
  if (!progress || JSON.stringify(progress.opened) !== JSON.stringify(first.progress.opened))
    return readJournals(project, places);
  // A board is opened and planned in one append.
  if (!progress.plan) throw damaged(places.ledger, "the record of its plan is missing");
  return {
    project,
    places,
    history,
    progress,
    plan: progress.plan,
    tasks,
    isEngineAlive: wasAlive || isLocked(places.lock),
  };
}

/** An open board that has tasks and has not been run. It has no base yet, which an empty id stands for. */
function readUnopened(project: Project, places: Places): Reading | undefined {
  if (!existsSync(logFileOf(places, FIRST_OPEN_LOG))) return undefined;
  const progress = new Progress(recordOf({ type: "opened", board: "", log: FIRST_OPEN_LOG, base: "" }, ""));
  const source = {
    args: ["run", "--board", places.name],
    open: { goal: null, isDraft: false, workers: null, namedChecks: {} },
  };
  const plan = { source, digest: "", order: [], settings: { budget: { usd: null, tokens: null } } };
  const tasks = Board.read<Payload>({ dir: places.tasks, session: FIRST_OPEN_LOG });
  return { project, places, history: new History(), progress, plan, tasks, isEngineAlive: isLocked(places.lock) };
}

/** The names of the repository's boards, the most recently active first. A team's is reached through its root. */
export function boardNames(project: Project): string[] {
  const changedAt = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const activity = (places: Places) => Math.max(changedAt(places.ledger), changedAt(logFileOf(places, FIRST_OPEN_LOG)));
  return namesIn(boardsDirOf(project))
    .filter((name) => !rootOf(name))
    .map((name) => ({ name, at: activity(placesOf(project, name)) }))
    .filter(({ at }) => at > 0)
    .sort((a, b) => b.at - a.at)
    .map(({ name }) => name);
}

export const allBoards = (project: Project): Reading[] =>
  boardNames(project).flatMap((name) => readBoard(project, name) ?? []);

/** The boards that may have a task or a run of that name. Only its own reading tells for a board with teams. */
export function boardsThatMayHave(project: Project, name: string): Reading[] {
  const roots = new Set(namesIn(boardsDirOf(project)).map(rootOf));
  function mayHave({ ledger, tasks }: Places): boolean {
    const logs = namesIn(tasks).flatMap((file) => (file.endsWith(".jsonl") ? join(tasks, file) : []));
    return [ledger, ...logs].some((journal) => existsSync(journal) && mayMention(journal, name));
  }
  return boardNames(project)
    .filter((board) => roots.has(board) || mayHave(placesOf(project, board)))
    .flatMap((board) => readBoard(project, board) ?? []);
}

const namesIn = (dir: string) => (existsSync(dir) ? readdirSync(dir) : []);

/** The board that `name` means: by its own name, its branch or its plan's file. */
export function boardCalled(project: Project, name: string): Reading | undefined {
  const bare = name.replace(/^aw\//, "");
  const own = isTeamBoard(bare) && existsSync(placesOf(project, bare).ledger) ? bare : slug(bare);
  const reading = own ? readBoard(project, own) : undefined;
  if (reading || !existsSync(name)) return reading;
  return allBoards(project).find(({ plan: { source } }) => "file" in source && source.file === realpathSync(name));
}

export const NOTHING_RUN = 'No plan has been run in this repository. Start one with "aw init" and "aw run".';

/** The board that `name` means, or with no name the most recently active. Throws if there is none. */
export function findBoard(project: Project, name?: string): Reading {
  const names = boardNames(project);
  for (const candidate of name === undefined ? names : [name]) {
    const reading = (names.includes(candidate) ? readBoard : boardCalled)(project, candidate);
    if (reading) return reading;
  }
  if (name === undefined || names.length === 0) throw new InputError("NOT_FOUND", NOTHING_RUN);
  throw new InputError("NOT_FOUND", `There is no board "${name}". ${suggest(name, names, "boards")}`);
}
