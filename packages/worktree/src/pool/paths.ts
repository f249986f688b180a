import { spawnSync } from "node:child_process";
import { lstatSync, rmSync, type Stats } from "node:fs";
import { join } from "node:path";

/**
 * `path` under `root`, or undefined if something other than a folder is on the way there. A task can put a symlink
 * in place of any folder, and the host must never write or delete through it.
 */
export function inside(root: string, path: string): string | undefined {
  let parent = root;
  for (const name of path.split("/").slice(0, -1)) {
    parent = join(parent, name);
    if (lstatSync(parent, { throwIfNoEntry: false })?.isDirectory() === false) return undefined;
  }
  return join(root, path);
}

/** The file at `path` under `root`, unless it is missing, is of another kind, or is reached through a link. */
export function plainFile(root: string, path: string): { file: string; stat: Stats } | undefined {
  const file = inside(root, path);
  if (!file) return undefined;
  const stat = lstatSync(file, { throwIfNoEntry: false });
  return stat?.isFile() ? { file, stat } : undefined;
}

/** Removes a file or a folder, also one that a task made read-only. */
export function remove(path: string | undefined): void {
  if (path === undefined) return;
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    spawnSync("chmod", ["-R", "u+rwX", path]);
    rmSync(path, { recursive: true, force: true });
  }
}

/** A path as a git pattern that matches nothing else. */
export const literalPattern = (path: string): string => path.replace(/[\\*?[\] !#]/g, "\\$&");

/** The folders above a relative path: `a` and `a/b` for `a/b/c`. */
export function ancestors(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** Whether `path` is one of `roots` or lies below one. */
export function isUnder(path: string, roots: readonly string[]): boolean {
  return roots.some((root) => path === root || path.startsWith(`${root}/`));
}
