import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { GitError } from "../git/error.ts";
import { unlessRefused } from "../git/refusals.ts";
import { together } from "../git/together.ts";
import type { Checkout, Tracked } from "./checkout.ts";
import { inside, isUnder } from "./paths.ts";

const MOST_BYTES = 256 * 2 ** 20;

/** The index in a task's own `.git`. Undefined if it is no plain file. */
export function readTaskIndex(root: string): Buffer | undefined {
  return unlessRefused(() => {
    const file = inside(root, ".git/index");
    if (!file) return undefined;
    const stat = lstatSync(file);
    return stat.isFile() && stat.size <= MOST_BYTES ? readFileSync(file) : undefined;
  });
}

/**
 * Whether git tracks an ignored file shows only in an index. This takes two things over from the task's: what it
 * stopped tracking (`git rm --cached`), and what it moved to an ignored name (`git mv`), which would otherwise land as
 * a deletion. A new file that it forced in stays out. `view` is the same folder, with a spare index.
 */
export async function followTaskIndex(host: Checkout, view: Checkout, index: Buffer, leftOut: readonly string[]) {
  writeFileSync(view.index.path, index);
  const [before, after] = await together([host.tracked("ignored"), view.tracked("ignored").catch(declineUnreadable)]);
  if (!after) return;
  const missingFrom = (others: readonly Tracked[], files: readonly Tracked[]) => {
    const paths = new Set(others.map(({ path }) => path));
    return files.filter(({ path }) => !paths.has(path) && !isUnder(path, leftOut));
  };
  await host.untrack(missingFrom(after, before).map(({ path }) => path));
  const added = missingFrom(before, after);
  if (added.length === 0) return;
  const gone = missingFrom(await view.tracked(), [...before, ...(await host.tracked())]);
  await host.track(movesAmong(added, gone));
}

/** A move keeps a file's content or its name. Each gets the old content, which the repository has, until it is read. */
function movesAmong(added: readonly Tracked[], gone: readonly Tracked[]): Tracked[] {
  const ids = new Set(gone.map(({ id }) => id));
  const byName = new Map(gone.map(({ path, id }) => [posix.basename(path), id]));
  return added.flatMap(({ path, id }) => {
    const old = ids.has(id) ? id : byName.get(posix.basename(path));
    return old ? { path, id: old } : [];
  });
}

/** A task may leave anything in place of its index. */
function declineUnreadable(error: unknown): undefined {
  if (!(error instanceof GitError)) throw error;
}
