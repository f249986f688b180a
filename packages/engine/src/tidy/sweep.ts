import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { removePath } from "@aw/worktree";

/** Something in the store. */
export interface Item {
  readonly kind: "job" | "run" | "board" | "worktrees" | "conversation" | "branch";
  readonly name: string;
}

/** What a collection or a removal did, or with `dryRun` would do. */
export class Sweep {
  readonly removed: (Item & { readonly bytes: number })[] = [];
  /** What might have been expected to go, and why it stays. */
  readonly kept: (Item & { readonly reason: string })[] = [];

  constructor(readonly dryRun = false) {}

  /** Removes `paths` in their order. */
  remove(item: Item, paths: readonly string[]): void {
    const bytes = paths.reduce((sum, path) => sum + sizeOf(path), 0);
    if (!this.dryRun) for (const path of paths) removePath(path);
    this.removed.push({ ...item, bytes });
  }

  keep(item: Item, reason: string): void {
    this.kept.push({ ...item, reason });
  }
}

function sizeOf(path: string): number {
  try {
    const stats = lstatSync(path);
    if (!stats.isDirectory()) return stats.size;
    return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
  } catch (error) {
    // A task can make a folder unreadable, which must not keep it from being removed.
    if (["ENOENT", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) return 0;
    throw error;
  }
}

/** Whether `path` was last changed before `cutoff`, in milliseconds since the epoch. */
export const isOlder = (path: string, cutoff: number) =>
  (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Number.POSITIVE_INFINITY) < cutoff;
