import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersIn } from "@aw/evidence/store";
import { RunFolder, worktreeOf } from "@aw/runner";
import { isSettled } from "../decide/next-step.ts";
import { charterOf } from "../plan/plan.ts";
import { readHistory } from "../status/read.ts";
import { allBoardsDirOf, type Home, type Places, placesAt, runsDirOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { FIRST_OPEN_LOG } from "../store/task-log.ts";
import { LEAD, type Tasks } from "../store/tasks.ts";
import { unprovenLines } from "../suites/lines.ts";
import { rootOf } from "../teams/names.ts";
import { boardKeyOf, isPinned, setPin } from "./pins.ts";
import { pathsOfRun } from "./run-paths.ts";
import type { Sweep } from "./sweep.ts";

/** The boards of every repository, since they all share the run store. */
export function everyBoard(home: Home): Places[] {
  const repositories = foldersIn(allBoardsDirOf(home)).map((name) => join(allBoardsDirOf(home), name));
  return repositories.flatMap((dir) => foldersIn(dir).map((name) => placesAt(join(dir, name))));
}

/** What a board's ledger says. Undefined if it was never opened or has been removed. Throws if that cannot be told. */
export function progressOf(places: Places): Progress | undefined {
  // A list that only `aw task` has touched has tasks and no ledger.
  const hasRun =
    foldersIn(places.tasks).some((name) => !name.startsWith(`${FIRST_OPEN_LOG}.`)) || existsSync(places.worktrees);
  if (!existsSync(places.ledger) && hasRun) throw new Error(`${places.ledger} is missing.`);
  return readHistory(places).progress;
}

/** The runs and rechecks that a board needs in order to verify or resume. */
export function runsOf(progress: Progress | undefined): string[] {
  const ofTasks = [...(progress?.attempts.values() ?? [])].flatMap(({ run, rechecks }) => [run, ...rechecks]);
  return [...ofTasks, ...(progress?.suites.folders.keys() ?? [])];
}

/** Whether nothing is left to do or to resume. A list that no lead is in charge of is never finished. */
export function isFinished(tasks: Tasks, progress: Progress): boolean {
  // An evaluation's results are on no branch, so its board is all there is of them.
  if (progress.plan?.settings.evaluating) return false;
  const charter = progress.plan && charterOf(progress.plan.source);
  if (!charter?.isDraft && unprovenLines(progress).length > 0) return false;
  if (charter && progress.attemptsOf(LEAD).at(-1)?.sealed?.verdict !== "passed") return false;
  return (
    charter?.isDraft || tasks.list().every((task) => isSettled(task, progress) && !progress.displaced.has(task.id))
  );
}

/** The slots of a board's pool, by whether they may hold work that no ref does. */
export function slotsOf(home: Home, places: Places, progress: Progress) {
  const unsaved = [...progress.attempts.values()]
    .filter(
      (attempt) =>
        !attempt.sealed || (!attempt.sealed.snapshot && progress.attemptsOf(attempt.task).at(-1) === attempt),
    )
    .flatMap(({ run }) => worktreeOf(new RunFolder(runsDirOf(home), run)) ?? []);
  // By number, since the state folder may be reached by more than one path.
  const isBusy = (slot: string) => unsaved.some((tree) => dirname(tree).endsWith(`/${slot}`));
  const slots = foldersIn(places.worktrees);
  return { busy: slots.filter(isBusy), idle: slots.filter((slot) => !isBusy(slot)) };
}

/** The boards of all the teams that a board of this name has had, those from before `--fresh` included. */
export const teamPlacesOf = ({ dir, name }: Places): Places[] =>
  foldersIn(dirname(dir)).flatMap((other) => (rootOf(other) === name ? placesAt(join(dirname(dir), other)) : []));

/** Removes a board whose engine lock is held, its teams' boards, and their runs but for the pinned. Its branch and refs stay. */
export function discardBoard(home: Home, places: Places, progress: Progress | undefined, sweep: Sweep): void {
  const runs = runsOf(progress);
  for (const name of runs.filter((run) => isPinned(home, run))) sweep.keep({ kind: "run", name }, "it is pinned");
  // The journals go first, so that a crash leaves no board that lacks its runs. The lock belongs to the inode, and stays.
  const files = new Set([
    places.ledger,
    places.tasks,
    ...readdirSync(places.dir).map((name) => join(places.dir, name)),
  ]);
  files.delete(places.lock);
  const folders = runs.filter((run) => !isPinned(home, run)).flatMap((run) => pathsOfRun(home, run));
  sweep.remove({ kind: "board", name: places.name }, [...files, ...folders]);
  if (!sweep.dryRun) setPin(home, boardKeyOf(places), false);
  for (const team of teamPlacesOf(places))
    if (existsSync(team.ledger)) discardBoard(home, team, progressOf(team), sweep);
}
