import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { GitError } from "../git/error.ts";
import { unlessRefused } from "../git/refusals.ts";
import { together } from "../git/together.ts";
import { ATTRIBUTES } from "./attributes.ts";
import type { Checkout, Tracked } from "./checkout.ts";
import { isUnwritten, stillAsStored } from "./conversions.ts";
import { isUnder, plainFile } from "./paths.ts";

const MOST_BYTES = 256 * 2 ** 20;

/** The index in a task's own `.git`. Undefined if it is no plain file. */
export function readTaskIndex(root: string): Buffer | undefined {
  return unlessRefused(() => {
    const found = plainFile(root, ".git/index");
    return found && found.stat.size <= MOST_BYTES ? readFileSync(found.file) : undefined;
  });
}

/**
 * Takes over from the task's `index` what its files do not show, and returns the paths that it renormalised. `view` is
 * the same folder, with a spare index.
 */
export async function followTaskIndex(
  host: Checkout,
  view: Checkout,
  index: Buffer,
  leftOut: readonly string[],
  givenAtMs = 0,
) {
  writeFileSync(view.index.path, index);
  await followIgnored(host, view, leftOut);
  const hasAttributes = index.includes(ATTRIBUTES) || existsSync(join(host.path, ATTRIBUTES));
  const paths = (hasAttributes && (await renormalized(host, view, leftOut, givenAtMs).catch(declineUnreadable))) || [];
  await host.renormalize(paths);
  return paths;
}

/** `git add --renormalize` gives a file another blob, such as an LFS pointer, and leaves its bytes alone. */
async function renormalized(
  host: Checkout,
  view: Checkout,
  leftOut: readonly string[],
  givenAtMs: number,
): Promise<string[]> {
  const [before, after] = await together([host.tracked(), view.tracked()]);
  const staged = new Map(after.map(({ path, id }) => [path, id]));
  const restaged = before.filter(({ path, id }) => (staged.get(path) ?? id) !== id && !isUnder(path, leftOut));
  const asStored = new Set(await stillAsStored(host, restaged));
  return restaged
    .filter((file) => asStored.has(file) || isUnwritten(host, file.path, givenAtMs))
    .map(({ path }) => path);
}

/**
 * Whether git tracks an ignored file shows only in an index. This takes two things over from the task's: what it
 * stopped tracking (`git rm --cached`), and what it moved to an ignored name (`git mv`), which would otherwise land as
 * a deletion. A new file that it forced in stays out.
 */
async function followIgnored(host: Checkout, view: Checkout, leftOut: readonly string[]): Promise<void> {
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
    return old ? { path, id: old, mode: "100644" } : [];
  });
}

/** A task may leave anything in place of its index. */
function declineUnreadable(error: unknown): undefined {
  if (!(error instanceof GitError)) throw error;
}
