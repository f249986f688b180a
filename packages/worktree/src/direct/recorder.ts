import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { declineOnSystemError } from "../git/refusals.ts";
import type { HostIndex, IndexContent } from "../pool/host-index.ts";
import { ancestors, isUnder } from "../pool/paths.ts";
import type { Change } from "../repository/diffs.ts";
import { type Entry, entryFor, formatIndex, MODES, parseIndex } from "./index-file.ts";
import type { GitObject, LooseObjects } from "./loose-objects.ts";
import type { Candidate, Rules } from "./rules.ts";
import { type Doubtful, type Indexed, survey } from "./survey.ts";
import { buildTrees, type TreeIds } from "./trees.ts";

// Beyond these, git's speed is worth its start, and this process has other tasks to serve.
const MOST_FILES = 1500;
const MOST_BYTES = 2 ** 20;
const MOST_EDITS = 32;
// Git tells time in seconds, so it reads again every file of a new checkout that is as young as the index.
const MOST_FILES_AT_FIRST = 10_000;

// Git has rules for names that some file system could take for `.git`, or for another spelling of the same name.
const UNUSUAL_NAME = /[^ -}]|[\\:]|(^|\/)\.git(?!hub\/)/i;

/** What the index holds, and the trees that the repository has for it. */
interface Known extends Indexed, IndexContent {
  readonly trees: TreeIds;
}

interface Edit extends Candidate {
  readonly entry: Entry;
  readonly blob: GitObject;
}

interface Found {
  readonly known: Known;
  readonly edits: readonly Edit[];
  readonly deleted: readonly string[];
}

/** The paths that a snapshot leaves out, and those that outlive it. */
export interface Exceptions {
  readonly leftOut: readonly string[];
  readonly kept: readonly string[];
}

/** The files' tree, and how it differs from the one before. */
interface Recording {
  readonly tree: string;
  readonly changes: Change[];
  /** What the repository lacks of the tree, parts before wholes. */
  readonly objects: readonly GitObject[];
  /** Gives the index the tree. Call it once the `objects` are stored. */
  apply(): void;
}

/**
 * Does the work of `git add --all` and `git write-tree` in this process, for the plain case: a few ordinary files
 * changed, and nothing to clean up. In any doubt it declines, having changed nothing, and git is to be run.
 */
export class Recorder {
  #known: Known | undefined;
  #mostFiles = MOST_FILES_AT_FIRST;

  constructor(
    private readonly store: LooseObjects,
    private readonly rules: Rules,
    private readonly root: string,
    private readonly index: HostIndex,
  ) {}

  /** The index must hold the tree `from`. */
  record(from: string, exceptions: Exceptions): Promise<Recording | undefined> {
    return this.#record(from, exceptions).catch(declineOnSystemError);
  }

  async #record(from: string, exceptions: Exceptions): Promise<Recording | undefined> {
    const found = this.#examine(from, exceptions);
    if (!found) return undefined;
    if (found.edits.length + found.deleted.length === 0)
      return { tree: from, changes: [], objects: [], apply: () => undefined };
    // The trees are worked out while git looks up the attributes.
    const [isPlain, recording] = await Promise.all([this.rules.leaveAlone(this.root, found.edits), this.#draft(found)]);
    return isPlain ? recording : undefined;
  }

  #examine(from: string, { leftOut, kept }: Exceptions): Found | undefined {
    const known = this.#readIndex();
    if (known?.trees.get("") !== from || leftOut.some((path) => path !== posix.join(".", path, "."))) return undefined;
    const seen = survey(this.root, known, new Set(kept.filter((path) => leftOut.includes(path))));
    if (!seen || seen.doubtful.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) return undefined;

    const edits = seen.doubtful.flatMap((file) => this.#editOf(file, known.entries.get(file.path)) ?? []);
    const deleted = [...known.entries.keys()].filter((path) => !seen.present.has(path));
    const isSpecial = (path: string) => UNUSUAL_NAME.test(path) || isUnder(path, leftOut);
    if (edits.length > MOST_EDITS || [...edits.map(({ path }) => path), ...deleted].some(isSpecial)) return undefined;
    return differsOnlyInCase(known, edits) ? undefined : { known, edits, deleted };
  }

  #draft({ known, edits, deleted }: Found): Recording {
    const changed = edits.filter(({ entry }) => !isSameContent(entry, known.entries.get(entry.path)));
    const changes = [
      ...changed.map(({ path, isNew }): Change => ({ path, kind: isNew ? "added" : "modified" })),
      ...deleted.map((path): Change => ({ path, kind: "deleted" })),
    ].sort(byPath);
    const next = new Map(known.entries);
    for (const path of deleted) next.delete(path);
    for (const { entry } of edits) next.set(entry.path, entry);
    const entries = [...next.values()].sort(byPath);

    const trees = buildTrees(entries, this.store, untouched(known.trees, changes));
    // Nothing has written to the files since the latest of these times, so any later edit will show in its own.
    const asOfMs = edits.length > 0 ? Math.max(...edits.map(({ entry }) => entry.ctimeMs)) : known.asOfMs;
    const index = { bytes: formatIndex(entries, this.store.algorithm), asOfMs, entries: next, trees: trees.ids };
    const objects = [...changed.map(({ blob }) => blob), ...trees.made];
    return { tree: trees.root, changes, objects, apply: () => this.#replaceIndex(index) };
  }

  #editOf({ path, mode, looksSame }: Doubtful, before: Entry | undefined): Edit | undefined {
    const file = join(this.root, path);
    const content = mode === MODES.link ? readlinkSync(file, "buffer") : readFileSync(file);
    const blob = this.store.make("blob", content);
    if (looksSame && blob.id === before?.id) return undefined;
    const entry = entryFor(path, blob.id, mode, lstatSync(file, { bigint: true }));
    return { path, entry, blob, isNew: !before, hasCarriageReturn: content.includes("\r") };
  }

  /** Git writes the index at each reset, so it is parsed again unless it is the one made here. */
  #readIndex(): Known | undefined {
    const index = this.index.read();
    if (this.#known?.bytes.equals(index.bytes)) return this.#known;
    const entries = parseIndex(index.bytes, this.store.algorithm, this.#mostFiles);
    this.#mostFiles = MOST_FILES;
    if (!entries) return undefined;
    const now = mapOf(entries);
    const standing = this.#known && untouched(this.#known.trees, differences(this.#known.entries, now));
    this.#known = { ...index, entries: now, trees: buildTrees(entries, this.store, standing).ids };
    return this.#known;
  }

  #replaceIndex(index: Known): void {
    this.index.replace(index);
    this.#known = index;
  }
}

const mapOf = (entries: readonly Entry[]) => new Map(entries.map((entry) => [entry.path, entry]));

const isSameContent = (entry: Entry, other: Entry | undefined) => entry.id === other?.id && entry.mode === other.mode;

/** Git orders by UTF-8 bytes, and JavaScript by UTF-16 units. They agree unless both paths have the highest units. */
function byPath({ path: a }: { path: string }, { path: b }: { path: string }): number {
  if (/[\uD800-\uFFFF]/.test(a)) return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return a < b ? -1 : 1;
}

function differences(before: Indexed["entries"], after: Indexed["entries"]): Entry[] {
  const lacking = (all: typeof before, other: typeof before) =>
    [...all.values()].filter((entry) => !isSameContent(entry, other.get(entry.path)));
  return [...lacking(before, after), ...lacking(after, before)];
}

function untouched(trees: TreeIds, changes: readonly { path: string }[]): TreeIds {
  const rest = new Map(trees);
  for (const { path } of changes)
    for (const folder of ["", ...ancestors(path).map((above) => `${above}/`)]) rest.delete(folder);
  return rest;
}

/** Under `core.ignoreCase`, git would take a new name for one that it has. */
function differsOnlyInCase({ entries, trees }: Known, edits: readonly Edit[]): boolean {
  const added = edits.flatMap(({ path, isNew }) => (isNew ? [...ancestors(path), path] : []));
  if (added.length === 0) return false;
  const names = new Set([...entries.keys(), ...[...trees.keys()].map((folder) => folder.slice(0, -1)), ...added]);
  return new Set([...names].map((name) => name.toLowerCase())).size < names.size;
}
