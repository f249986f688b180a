import { boardPatch, branchesOf, type Project, type Reading } from "@aw/engine";
import { runFileOf } from "@aw/engine/views";
import { highlight } from "../diff/highlight.ts";
import { type Diff, diffOfFile, diffOfStream } from "../diff/rows.ts";
import { DIFF_PAGE } from "../shared/limits.ts";

const MOST_KEPT = 8;

/** A page asks for a diff a window at a time, so the last few stay parsed. What a key names never changes. */
const kept = new Map<string, Diff>();

async function remembered(key: string, read: () => Diff | Promise<Diff>): Promise<Diff> {
  const diff = kept.get(key) ?? (await read());
  kept.delete(key);
  kept.set(key, diff);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
  return diff;
}

export function runDiff(project: Project, run: string): Promise<Diff> {
  // Until the run is sealed, its patch may be half written.
  runFileOf(project, run, "receipt.json");
  const file = runFileOf(project, run, "patch.diff");
  return remembered(file, () => diffOfFile(file));
}

export const boardDiff = (reading: Reading): Promise<Diff> =>
  remembered([reading.progress.base, ...branchesOf(reading).map(({ tip }) => tip)].join(), () =>
    diffOfStream((write) => boardPatch(reading, write)),
  );

/** The rows from `from` on, highlighted. The first window also lists the files. */
export function diffWindow({ files, rows, isTooLarge }: Diff, from = 0) {
  const window = highlight(rows.slice(from, from + DIFF_PAGE), files);
  return { total: rows.length, too_large: isTooLarge, files: from === 0 ? files : [], rows: window };
}
