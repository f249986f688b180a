import { existsSync, type FSWatcher, readdirSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { storeAt } from "@aw/evidence";
import { foldersIn } from "@aw/evidence/store";
import { isLocked } from "@aw/journal";
import { currentBranchRef, peekRef } from "@aw/worktree";
import { boardsDirOf, type Project, placesOf } from "../store/places.ts";
import { rootOf } from "../teams/names.ts";

/** A killed engine writes nothing, and what a run is doing is in no board's journal, so this also looks at intervals. */
const LOOK_AGAIN_MS = 1000;

const listing = (dir: string) => (existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : []);

/** Every board, those of teams included. */
const folders = (project: Project) => foldersIn(boardsDirOf(project));

/** What the checked-out branch is at. */
async function headOf({ location, env }: Project): Promise<string | undefined> {
  const branch = await currentBranchRef(location, env);
  return branch && (await peekRef(location, env, branch));
}

/**
 * Calls `onChange` with a board's name at once when its journals grow, every second while it has an engine, and when
 * the checked-out branch moves, since a merge is in no journal.
 */
export function watchBoards(project: Project, onChange: (board: string) => void): Disposable {
  const watchers = new Map<string, FSWatcher>();
  let wasAlive = new Map<string, boolean>();
  let head: string | undefined;

  /** Whether the folder is newly watched. One that cannot be watched yet is tried again at the next look. */
  function aim(dir: string, listener: (file: string | null) => void): boolean {
    if (watchers.has(dir)) return false;
    try {
      const watcher = watch(dir, (_, file) => listener(file));
      watchers.set(
        dir,
        watcher.on("error", () => forget(dir)),
      );
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code?.match(/^(ENOENT|ENOTDIR)$/)) return false;
      throw error;
    }
  }

  function forget(dir: string): void {
    watchers.get(dir)?.close();
    watchers.delete(dir);
  }

  function forgetBoard(name: string): void {
    const { dir, tasks } = placesOf(project, name);
    for (const folder of [dir, tasks]) forget(folder);
  }

  function aimAtBoard(name: string): boolean {
    const { dir, tasks } = placesOf(project, name);
    const tell = (file: string | null) => {
      if (file === "tasks") aimAtBoard(name);
      if (!file || file.endsWith(".jsonl")) onChange(rootOf(name) ?? name);
    };
    return [aim(dir, tell), aim(tasks, tell)].includes(true);
  }

  async function lookAtHead(): Promise<void> {
    // A repository that cannot be read has nothing new to show.
    const now = await headOf(project).catch(() => head);
    if (now === head) return;
    head = now;
    for (const name of wasAlive.keys()) onChange(rootOf(name) ?? name);
  }

  function look(): void {
    aim(boardsDirOf(project), (name) => {
      if (!name) return;
      // A board that was removed and made again has new folders under the old names.
      forgetBoard(name);
      aimAtBoard(name);
      onChange(rootOf(name) ?? name);
    });
    const isAlive = new Map(folders(project).map((name) => [name, isLocked(placesOf(project, name).lock)]));
    for (const [name, alive] of isAlive)
      if (aimAtBoard(name) || alive || wasAlive.get(name)) onChange(rootOf(name) ?? name);
    wasAlive = isAlive;
    void lookAtHead();
  }

  look();
  const timer = setInterval(look, LOOK_AGAIN_MS);
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
      for (const dir of watchers.keys()) forget(dir);
    },
  };
}

/** Differs whenever a board at rest, or what people have said of any run, has changed. Undefined while it has an engine. */
export function stampOf(project: Project, name: string): string | undefined {
  const boards = folders(project).flatMap((own) => ((rootOf(own) ?? own) === name ? placesOf(project, own) : []));
  if (boards.some(({ lock }) => isLocked(lock))) return undefined;
  const journals = boards.flatMap(({ ledger, tasks }) => [
    ledger,
    ...listing(tasks).map((log) => join(tasks, log.name)),
  ]);
  return [storeAt(project.stateDir).changes, ...journals]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.size} ${stats?.mtimeMs}`)
    .join();
}
