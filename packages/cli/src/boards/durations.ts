import { existsSync } from "node:fs";
import type { Project } from "@aw/engine";
import { IndexError, RunIndex } from "@aw/index";

/** What the index knows of how long the tasks of any board of this name took, as in another clone of the repository. */
export function indexedDurations({ stateDir }: Project, board: string): Map<string, number> | undefined {
  const index = new RunIndex(stateDir);
  try {
    return existsSync(index.file) ? index.durations(board) : undefined;
  } catch (error) {
    // They only improve the order of tasks, so an index that cannot be read is no reason to stop.
    if (error instanceof IndexError || (error as Error).name === "SqliteError") return undefined;
    throw error;
  }
}
