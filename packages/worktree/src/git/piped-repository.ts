import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { unlessRefused } from "./refusals.ts";

/** As many symbolic refs in a row as git follows. */
const MOST_HOPS = 5;
/** Git reads no longer `.git` file. */
const MOST_BYTES = 2 ** 20;
const OPENED = ["HEAD", "commondir", "packed-refs", "config", "index", "reftable/tables.list"];

// What a task can put in a path's way stops git there too, so a path that the system refuses leads nowhere.
const statOf = (path: string) => unlessRefused(() => statSync(path));

/** The text after `prefix` in a plain file. Nothing else is opened. */
function pointerIn(file: string, prefix: RegExp): string | undefined {
  const stat = statOf(file);
  const text = stat?.isFile() && stat.size <= MOST_BYTES ? unlessRefused(() => readFileSync(file, "utf8")) : undefined;
  return text && prefix.test(text) ? text.replace(prefix, "").replace(/[\r\n]+$/, "") : undefined;
}

// Not normalised, since `..` after a link is for the system to resolve.
const from = (folder: string, path: string) => (isAbsolute(path) ? path : `${folder}/${path}`);

/** Whether git would meet a named pipe on its way from the `.git` at this path to that repository's HEAD commit. */
export function leadsToPipe(dotGit: string): boolean {
  const gitDir = from(dirname(dotGit), pointerIn(dotGit, /^gitdir: /) ?? ".git");
  const folders = [gitDir, from(gitDir, pointerIn(`${gitDir}/commondir`, /^/) ?? ".")];
  const pathsOf = (name: string) => folders.map((folder) => `${folder}/${name}`);
  const names = new Set(OPENED);
  let refs = ["HEAD"];
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    refs = refs.flatMap(pathsOf).flatMap((file) => pointerIn(file, /^ref:\s*/)?.trim() ?? []);
    for (const ref of refs) names.add(ref);
  }
  return [...names].flatMap(pathsOf).some((path) => statOf(path)?.isFIFO());
}
