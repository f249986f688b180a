import { listed } from "@aw/engine/display";
import type { Score } from "../result.ts";
import type { Evidence } from "./evidence.ts";

export type Finding = Omit<Score, "scorer">;

/** Judges one aspect of a run. It gives null if the run has nothing of the kind to judge. */
export type Scorer = (evidence: Evidence) => Finding | null | Promise<Finding | null>;

export const pass = (detail: string): Finding => ({ verdict: "pass", detail });
export const fail = (detail: string): Finding => ({ verdict: "fail", detail });
export const invalid = (detail: string): Finding => ({ verdict: "invalid", detail });

const MOST_NAMED = 5;

/** A few of `names`, each cut short, and how many more there are. */
export function some(names: readonly string[]): string {
  const short = names.map((name) => name.slice(0, 200));
  return listed(short, MOST_NAMED);
}
