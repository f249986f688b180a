import { basename, join } from "node:path";
import { type Location, locateRepository } from "@aw/worktree";
import { type Home, homeOf } from "../home/index.ts";
import { BOARD_REFS, findBoardsFolder } from "./moves.ts";

export { type Home, homeOf };

/** A repository, with the state and the environment under which aw works on it. */
export interface Project extends Home {
  readonly location: Location;
  readonly env: NodeJS.ProcessEnv;
  /** The name of the folder that holds its boards. */
  readonly boardsFolder: string;
}

/** The project whose checkout holds `cwd`. */
export async function findProject(cwd: string, env: NodeJS.ProcessEnv): Promise<Project> {
  const [home, location] = [homeOf(env), await locateRepository(cwd, env)];
  return { ...home, location, env, boardsFolder: await findBoardsFolder({ ...home, ...location, env }) };
}

/** A name as a folder and a branch can have it. Empty if it has no letter or digit. */
export function slug(name: string): string {
  // The usual case, which spares compiling the Unicode pattern.
  if (/^[a-z\d]{1,20}(-[a-z\d]{1,12}){0,3}$/.test(name)) return name;
  const words = name.normalize("NFC").toLowerCase().match(WORDS) ?? [];
  return [...words.join("-")]
    .slice(0, 60)
    .join("")
    .replace(/[.-]$/, "")
    .replace(/\.lock$/, "-lock");
}

const WORDS = /[\p{L}\p{M}\p{N}_]+(\.[\p{L}\p{M}\p{N}_]+)*/gu;

export const runsDirOf = ({ stateDir }: Home) => join(stateDir, "runs");

export const keyFileOf = ({ stateDir }: Home) => join(stateDir, "keys", "signing.pem");

export const allBoardsDirOf = ({ stateDir }: Pick<Home, "stateDir">) => join(stateDir, "boards");

/** Holds a folder for each of the repository's boards. Its linked worktrees share them. */
export const boardsDirOf = (project: Project): string => join(allBoardsDirOf(project), project.boardsFolder);

export type Places = ReturnType<typeof placesAt>;

/** The files of the board called `name`. */
export const placesOf = (project: Project, name: string): Places => placesAt(join(boardsDirOf(project), name));

/** The files of the board whose folder is `dir`. */
export function placesAt(dir: string) {
  const name = basename(dir);
  return {
    name,
    branch: `aw/${name}`,
    dir,
    ledger: join(dir, "ledger.jsonl"),
    lock: join(dir, "engine.lock"),
    tasks: join(dir, "tasks"),
    worktrees: join(dir, "worktrees"),
    scratch: join(dir, "scratch"),
    caches: join(dir, "caches"),
    conversations: join(dir, "conversations"),
  };
}

export const SNAPSHOT_REFS = "refs/aw/runs";

export const boardRefsOf = (boardId: string) => `${BOARD_REFS}/${boardId}`;

export const tipRefOf = (boardId: string) => `${boardRefsOf(boardId)}/tip`;

/** The last tip that the person took into their files. */
export const appliedRefOf = (boardId: string) => `${boardRefsOf(boardId)}/applied`;

export const formerTipRefOf = (boardId: string, commit: string) => `${boardRefsOf(boardId)}/former/${commit}`;

/** The trailer by which a commit names the run that made it. */
export const RUN_TRAILER = "Aw-Run";
