// Git may store a file otherwise than it was written: with other line endings, or through a filter.

import { unlessRefused } from "../git/refusals.ts";
import type { Change } from "../repository/diffs.ts";
import type { Repository } from "../repository/repository.ts";
import type { Checkout, Tracked } from "./checkout.ts";
import { inside, plainFile, remove } from "./paths.ts";

/** LFS gives back the very file that it was given, but for a pointer. Another filter, such as one that strips notebooks, need not. */
const LOSSY_FILTER = /(?<=^filter\.)(?!lfs\.)[\w-]+(?=\.(clean|process)$)/;
/** A checkout expands `$Id$`, and picks its own byte order. */
const LOSSY_ATTRIBUTE = /^(ident|working-tree-encoding=[\w-]+)$/;
const LFS = "filter=lfs";
const MOST_POINTER_BYTES = 1024;

/** The files that may have been written at `sinceMs` or later, and that a filter may give back otherwise. */
export async function filteredFiles(
  { settings }: Repository,
  checkout: Checkout,
  words: ReadonlySet<string>,
  sinceMs = 0,
) {
  async function written(attributes: readonly string[], mostBytes = Infinity): Promise<string[]> {
    if (attributes.length === 0) return [];
    const paths = await checkout.list("--", ...attributes.map((attribute) => `:(attr:${attribute})`));
    return paths.filter((path) => {
      const stat = plainFile(checkout.path, path)?.stat;
      return stat && stat.ctimeMs >= sinceMs && stat.size <= mostBytes;
    });
  }
  const filters = [...settings.keys()].flatMap((key) => key.match(LOSSY_FILTER)?.[0] ?? []);
  const lossy = [
    ...filters.map((name) => `filter=${name}`),
    ...[...words].filter((word) => LOSSY_ATTRIBUTE.test(word)),
  ];
  // A task may have written a pointer, as "git show" prints one.
  return [...(await written(lossy)), ...(await written(words.has(LFS) ? [LFS] : [], MOST_POINTER_BYTES))];
}

/**
 * A file may have been committed, or checked out, under other rules than today's. If git happens to read it again, it
 * finds it changed. Returns such files as `base` has them: of the `changes`, those not written after `sinceMs`.
 */
export async function convertedUnasked(
  checkout: Checkout,
  base: string,
  changes: readonly Change[],
  hasNewRules: boolean,
  sinceMs = Infinity,
): Promise<Tracked[]> {
  const isOld = (path: string) => isUnwritten(checkout, path, sinceMs);
  const old = new Set(changes.flatMap(({ path, kind }) => (kind === "modified" && isOld(path) ? path : [])));
  if (old.size === 0) return [];
  const modes = new Map((await checkout.tracked()).map(({ path, mode }) => [path, mode]));
  const before = (await checkout.filesOf(base)).filter(({ path }) => old.has(path));
  const same = await (hasNewRules ? stillAsCheckedOut(checkout, base, before) : stillAsStored(checkout, before));
  return same.map((file) => ({ ...file, mode: modes.get(file.path) ?? file.mode }));
}

async function stillAsCheckedOut(checkout: Checkout, base: string, files: readonly Tracked[]): Promise<Tracked[]> {
  const plain = files.filter(({ mode }) => mode.startsWith("100"));
  const paths = plain.map(({ path }) => path);
  const [then, now] = [await checkout.idsAsCheckedOut(base, paths), await checkout.unconvertedIds(paths)];
  return plain.filter((_, index) => then[index] === now[index]);
}

/** Whether it is a file that has not been written after the clock's tick at `sinceMs`. */
export function isUnwritten(checkout: Checkout, path: string, sinceMs: number): boolean {
  const found = unlessRefused(() => plainFile(checkout.path, path));
  return found !== undefined && found.stat.ctimeMs <= sinceMs;
}

/** Those of the `files` that hold the very bytes of their blobs. */
export async function stillAsStored(checkout: Checkout, files: readonly Tracked[]): Promise<Tracked[]> {
  const plain = files.filter(({ path }) => unlessRefused(() => plainFile(checkout.path, path)));
  const ids = await checkout.unconvertedIds(plain.map(({ path }) => path));
  return plain.filter(({ id }, index) => id === ids[index]);
}

/** Only a tracked file is removed: a path may come from git's warnings, into which a file's name can put any. */
export async function removeTracked(checkout: Checkout, matches: (path: string) => boolean): Promise<void> {
  for (const { path } of await checkout.tracked()) if (matches(path)) remove(inside(checkout.path, path));
}
