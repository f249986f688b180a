import { existsSync, mkdirSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "../store/places.ts";

// Any command that meets a job whose owner died seals it. A mark lets a supervisor learn of that without reading every job.

const orphansDirOf = ({ stateDir }: Home) => join(stateDir, "orphans");

export const orphanMarkOf = (home: Home, job: string, run: string) => join(orphansDirOf(home), `${job}.${run}`);

export function markOrphan(home: Home, job: string, run: string): void {
  mkdirSync(orphanMarkOf(home, job, run), { recursive: true, mode: 0o700 });
}

/** A run whose owner died, and when that was found. */
export interface Orphan {
  readonly job: string;
  readonly run: string;
  readonly foundAt: number;
}

/** Each mark is taken by one caller only, and only once `isSealed` says so of its run. */
export function takeOrphans(home: Home, isSealed: (run: string) => boolean): Orphan[] {
  const marks = existsSync(orphansDirOf(home)) ? readdirSync(orphansDirOf(home)) : [];
  return marks.flatMap((mark) => {
    const [job = "", run = ""] = mark.split(".");
    if (!isSealed(run)) return [];
    try {
      const foundAt = statSync(orphanMarkOf(home, job, run)).mtimeMs;
      rmdirSync(orphanMarkOf(home, job, run));
      return { job, run, foundAt };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw error;
    }
  });
}
