// Git may store a file otherwise than it was written: with other line endings, or through a filter.

import { lstatSync } from "node:fs";
import type { Repository } from "../repository/repository.ts";
import type { Checkout } from "./checkout.ts";
import { inside, remove } from "./paths.ts";

/** LFS gives back the very file that it was given. Another filter, such as one that strips notebooks, need not. */
const LOSSY_FILTER = /(?<=^filter\.)(?!lfs\.)[\w-]+(?=\.(clean|process)$)/;

/** Call it before the files are added. What it returns then lists those that were written and went through a filter. */
export function watchFiltered({ settings }: Repository, checkout: Checkout): () => Promise<string[]> {
  const filters = [...settings.keys()].flatMap((key) => key.match(LOSSY_FILTER)?.[0] ?? []);
  if (filters.length === 0) return async () => [];
  const { asOfMs } = checkout.index.read();
  function wasWritten(path: string): boolean {
    const file = inside(checkout.path, path);
    return file !== undefined && (lstatSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0) >= asOfMs;
  }
  return async () => (await checkout.list("--", ...filters.map((name) => `:(attr:filter=${name})`))).filter(wasWritten);
}

/** Removes those of `paths` that are tracked. They may come from git's warnings, into which a file's name can put any. */
export async function removeTracked(checkout: Checkout, paths: readonly string[]): Promise<void> {
  const named = new Set(paths);
  for (const { path } of await checkout.tracked()) if (named.has(path)) remove(inside(checkout.path, path));
}
