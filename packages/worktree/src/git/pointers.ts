import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { unlessRefused } from "./refusals.ts";

/** Git reads no longer `.git` file. */
const MOST_BYTES = 2 ** 20;

// What a task can put in a path's way stops git there too, so a path that the system refuses leads nowhere.
export const statOf = (path: string) => unlessRefused(() => statSync(path));

/** The text after `prefix` in a plain file. Nothing else is opened. */
export function pointerIn(file: string, prefix: RegExp): string | undefined {
  const stat = statOf(file);
  const text = stat?.isFile() && stat.size <= MOST_BYTES ? unlessRefused(() => readFileSync(file, "utf8")) : undefined;
  return text && prefix.test(text) ? text.replace(prefix, "").replace(/[\r\n]+$/, "") : undefined;
}

// Not normalised, since `..` after a link is for the system to resolve.
export const from = (folder: string, path: string) => (isAbsolute(path) ? path : `${folder}/${path}`);

/** The folder that the `.git` at this path is, or points to. */
export const gitDirOf = (dotGit: string): string => from(dirname(dotGit), pointerIn(dotGit, /^gitdir: /) ?? ".git");

/** The ref that the symbolic ref in this file names. */
export const targetOf = (file: string): string | undefined => pointerIn(file, /^ref:\s*/)?.trim();
