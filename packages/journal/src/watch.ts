import { type FSWatcher, statSync, watch } from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "./errors.ts";

/** Calls `onChange` whenever the file at `path` may have changed or appeared, with its size if it is there. Returns the way to stop. */
export function watchFile(
  path: string,
  onChange: (size?: number) => void,
  onError: (error: Error) => void,
): () => void {
  let watcher: FSWatcher | undefined;
  let watched: string | undefined;

  // Looks again after each move, because the next folder down may have appeared before the watch began.
  function aim(): number | undefined {
    for (;;) {
      const target = nearestExisting(path);
      if (target.identity === watched) return target.path === path ? target.size : undefined;
      watcher?.close();
      watched = undefined;
      try {
        watcher = watch(target.path, onEvent).on("error", onError);
        watched = target.identity;
      } catch (error) {
        if (!hasCode(error, "ENOENT")) throw error;
      }
    }
  }

  function onEvent(type?: string): void {
    // A name that came back may have its old inode number, yet the watch on it is dead.
    if (type === "rename") watched = undefined;
    let size: number | undefined;
    try {
      size = aim();
    } catch (error) {
      onError(error as Error);
    }
    onChange(type === "change" ? size : undefined);
  }

  onEvent();
  return () => watcher?.close();
}

function nearestExisting(path: string): { path: string; size: number; identity: string } {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? { path, size: stats.size, identity: `${stats.ino} ${path}` } : nearestExisting(dirname(path));
}
