import { from, gitDirOf, pointerIn, statOf, targetOf } from "./pointers.ts";

/** As many symbolic refs in a row as git follows. */
const MOST_HOPS = 5;
const OPENED = ["HEAD", "commondir", "packed-refs", "config", "index", "reftable/tables.list"];

/** Whether git would meet a named pipe on its way from the `.git` at this path to that repository's HEAD commit. */
export function leadsToPipe(dotGit: string): boolean {
  const gitDir = gitDirOf(dotGit);
  const folders = [gitDir, from(gitDir, pointerIn(`${gitDir}/commondir`, /^/) ?? ".")];
  const pathsOf = (name: string) => folders.map((folder) => `${folder}/${name}`);
  const names = new Set(OPENED);
  let refs = ["HEAD"];
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    refs = refs.flatMap(pathsOf).flatMap((file) => targetOf(file) ?? []);
    for (const ref of refs) names.add(ref);
  }
  return [...names].flatMap(pathsOf).some((path) => statOf(path)?.isFIFO());
}
