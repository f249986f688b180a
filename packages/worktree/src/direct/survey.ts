import { lstatSync, readdirSync, type Stats } from "node:fs";
import type { IndexContent } from "../pool/host-index.ts";
import { checkoutModes } from "../pool/modes.ts";
import { type Entry, MODES } from "./index-file.ts";

const MOST_DOUBTFUL = 256;

/** What the index says of a worktree. */
export interface Indexed extends Pick<IndexContent, "asOfMs"> {
  readonly entries: ReadonlyMap<string, Entry>;
}

/** A file that is new or may have changed. */
export interface Doubtful {
  readonly path: string;
  readonly mode: number;
  readonly size: number;
  /** It looks as the index says, and is only too young for that to be trusted. */
  readonly looksSame: boolean;
}

export interface Survey {
  readonly doubtful: Doubtful[];
  /** Every file and link that is there. */
  readonly present: Set<string>;
}

/**
 * Looks at every file under `root` but the `spared` paths. Undefined as soon as it meets something for git or for the
 * evening out of modes: a folder with no file, an odd mode, a hard link, a pipe, a repository, or very many changes.
 */
export function survey(root: string, index: Indexed, spared: ReadonlySet<string>): Survey | undefined {
  const { wide, narrow } = checkoutModes();
  const found: Survey = { doubtful: [], present: new Set() };

  function modeOf(stat: Stats): number | undefined {
    if (stat.isSymbolicLink()) return MODES.link;
    const permissions = stat.mode & 0o7777;
    if (!stat.isFile() || stat.nlink > 1 || permissions !== (permissions & 0o100 ? wide : narrow)) return undefined;
    return permissions & 0o100 ? MODES.executable : MODES.file;
  }

  function visitFile(path: string, stat: Stats): boolean {
    const [mode, entry] = [modeOf(stat), index.entries.get(path)];
    if (mode === undefined || (mode === MODES.link && /(^|\/)\.git/.test(path))) return false;
    const looksSame = entry?.mode === mode && isAsIndexed(stat, entry);
    if (!looksSame || stat.ctimeMs >= index.asOfMs) found.doubtful.push({ path, mode, size: stat.size, looksSame });
    found.present.add(path);
    return found.doubtful.length <= MOST_DOUBTFUL;
  }

  function visitFolder(prefix: string, stat: Stats): boolean {
    if (!stat.isDirectory() || (stat.mode & 0o7777) !== wide) return false;
    const before = found.present.size;
    for (const name of readdirSync(`${root}/${prefix}`)) {
      const path = prefix + name;
      if (path === ".git" || spared.has(path)) continue;
      if (name === ".git" || name.includes("\uFFFD")) return false;
      const child = lstatSync(`${root}/${path}`);
      if (!(child.isDirectory() ? visitFolder(`${path}/`, child) : visitFile(path, child))) return false;
    }
    return prefix === "" || found.present.size > before;
  }

  return visitFolder("", lstatSync(root)) ? found : undefined;
}

const isAsIndexed = (stat: Stats, entry: Entry) =>
  stat.ctimeMs === entry.ctimeMs &&
  stat.mtimeMs === entry.mtimeMs &&
  stat.size === entry.size &&
  stat.ino % 2 ** 32 === entry.ino;
