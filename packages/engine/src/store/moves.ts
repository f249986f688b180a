import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { foldersIn, replaceFile, storeAt } from "@aw/evidence/store";
import { readJournal } from "@aw/journal";
import { refsUnder } from "@aw/worktree";
import type { LedgerRecord } from "./records.ts";

// A repository's boards are in a folder that is named for its path. When the repository moves, that folder keeps its
// name, since receipts, pins and agents' conversations all refer to it, and a note in `moves/` says who has it now.

const SCHEMA = "aw/move/v1";

export const BOARD_REFS = "refs/aw/boards";

interface Seeker {
  readonly stateDir: string;
  readonly commonDir: string;
  readonly env: NodeJS.ProcessEnv;
}

/** The name of the folder that holds a repository's boards, or is to hold them. */
export async function findBoardsFolder(seeker: Seeker): Promise<string> {
  const { stateDir, commonDir } = seeker;
  const moves = readMoves(stateDir);
  const followed = [...moves.keys()].find((folder) => moves.get(folder) === commonDir);
  if (followed) return followed;
  // One that has moved away has taken the name of this path with it.
  let own = nameFor(commonDir);
  for (let n = 2; moves.has(own); n++) own = `${nameFor(commonDir)}-${n}`;
  if (existsSync(join(storeAt(stateDir).boards, own))) return own;
  const left = folderOfLists(seeker, moves) ?? (await folderLeftBehind(seeker, moves));
  if (left) writeMove(stateDir, left, commonDir);
  return left ?? own;
}

/** Where the repository whose boards are in the folder `dir` was last seen, if it has moved. */
export const movedTo = (dir: string): string | undefined => readMoves(join(dir, "../..")).get(basename(dir));

function nameFor(commonDir: string): string {
  const name = basename(commonDir.replace(/\/\.git$/, "")).replace(/[^\w-]/g, "");
  return `${name.slice(0, 40)}-${createHash("sha256").update(commonDir).digest("hex").slice(0, 12)}`;
}

/** A board's refs travel with its repository. A copy has them too, so they count only if their old place has lost them. */
async function folderLeftBehind({ stateDir, commonDir, env }: Seeker, moves: ReadonlyMap<string, string>) {
  const boardsIn = async (gitDir: string) =>
    new Set((await refsUnder(gitDir, BOARD_REFS, env)).map((ref) => ref.split("/")[3]));
  const { boards } = storeAt(stateDir);
  const ids = existsSync(boards) && (await boardsIn(commonDir));
  if (!ids || ids.size === 0) return undefined;
  for (const folder of foldersIn(boards)) {
    const openings = foldersIn(join(boards, folder)).flatMap((name) => openingsOf(join(boards, folder, name)));
    const opened = openings.findLast(({ board }) => ids.has(board));
    const before = opened && (moves.get(folder) ?? opened.repository);
    if (before && !(await boardsIn(before)).has(opened.board)) return folder;
  }
  return undefined;
}

/** A list that has never run has no refs, so it leaves this note in the git directory. */
const LISTS_FILE = "aw-lists.json";

interface ListsNote {
  /** Tells the repository from another that is made at its old path. */
  readonly id: string;
  readonly folder: string;
  readonly repository: string;
}

function listsNoteIn(gitDir: string): ListsNote | undefined {
  try {
    return JSON.parse(readFileSync(join(gitDir, LISTS_FILE), "utf8"));
  } catch {
    // It is only a hint, and the next change to a list writes it again.
    return undefined;
  }
}

/** Lets a repository find the lists in `folder` again if it moves. */
export function noteLists(commonDir: string, folder: string): void {
  if (listsNoteIn(commonDir)?.folder === folder) return;
  const note = { schema: "aw/lists/v1", id: randomUUID(), folder, repository: commonDir };
  try {
    writeFileSync(join(commonDir, LISTS_FILE), `${JSON.stringify(note)}\n`);
  } catch (error) {
    // A list can be kept for a repository that may only be read.
    if (!["EROFS", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function folderOfLists({ stateDir, commonDir }: Seeker, moves: ReadonlyMap<string, string>): string | undefined {
  const note = listsNoteIn(commonDir);
  if (!note || !foldersIn(storeAt(stateDir).boards).includes(note.folder)) return undefined;
  return listsNoteIn(moves.get(note.folder) ?? note.repository)?.id === note.id ? undefined : note.folder;
}

function openingsOf(dir: string) {
  try {
    return readJournal<LedgerRecord>(join(dir, "ledger.jsonl")).filter((record) => record?.type === "opened");
  } catch (error) {
    // Damage to another repository's board is no reason to stop here.
    if ((error as Error).name === "JournalError") return [];
    throw error;
  }
}

/** By folder: the git directory of the repository that has it. */
function readMoves(stateDir: string): Map<string, string> {
  const dir = join(stateDir, "moves");
  const names = (existsSync(dir) ? readdirSync(dir) : []).filter((name) => name.endsWith(".json"));
  return new Map(
    names.map((name) => [basename(name, ".json"), JSON.parse(readFileSync(join(dir, name), "utf8")).repository]),
  );
}

function writeMove(stateDir: string, folder: string, repository: string): void {
  const dir = join(stateDir, "moves");
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  replaceFile(join(dir, `${folder}.json`), `${JSON.stringify({ schema: SCHEMA, repository })}\n`);
}
