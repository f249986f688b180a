import { existsSync } from "node:fs";
import { join } from "node:path";
import { headFileOf, reviewFileOf, storeAt } from "@aw/evidence";
import { type Home, runsDirOf } from "../store/places.ts";

/** A run's folder, and its reviews, which mean nothing without it. */
export function pathsOfRun(home: Home, run: string): string[] {
  const reviews = reviewFileOf(storeAt(home.stateDir), run);
  return [join(runsDirOf(home), run), reviews, headFileOf(reviews)];
}

export const isReviewed = (home: Home, run: string): boolean => existsSync(reviewFileOf(storeAt(home.stateDir), run));
