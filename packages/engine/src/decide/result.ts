import type { Attempt } from "../store/attempt.ts";
import type { Progress } from "../store/progress.ts";
import type { Entry, Spend } from "../store/records.ts";
import { sumSpend } from "../store/spend.ts";
import { type BoardTask, nameOf } from "../store/tasks.ts";
import { currentAttempt, needsVerdict } from "./next-step.ts";

/** A task's finished work, landed or not. */
export interface Result {
  /** Failed attempts and reviews included. */
  readonly spends: readonly Spend[];
  /** Whether a person must approve it before it lands. */
  readonly awaitsVerdict: boolean;
}

/** Undefined for a task that has none. */
export type ResultOf = (task: BoardTask) => Result | undefined;

/**
 * A result exists from the moment that its run has a receipt. The ledger hears of it later and the board later still,
 * and a crash can come at each step. `unrecorded` gives what the ledger has yet to be told of a run.
 */
export function resultIn(
  progress: Progress,
  task: BoardTask,
  unrecorded: (attempt: Attempt) => readonly Entry[],
): Result | undefined {
  const current = currentAttempt(task, progress);
  const late = current ? [current, ...current.reviewRuns].filter(({ sealed }) => !sealed).flatMap(unrecorded) : [];
  const lateSeals = late.filter((entry) => entry.type === "sealed");
  const sealed = current?.sealed ?? lateSeals.find(({ run }) => run === current?.run);
  const isRefused = current?.refused !== undefined || late.some(({ type }) => type === "refused");
  const hasPassed = task.status === "running" ? sealed?.verdict === "passed" : task.status === "verifying";
  if (task.status !== "completed" && (!hasPassed || task.workerFailed || isRefused)) return undefined;

  const attempts = progress.attemptsOf(nameOf(task)).filter(({ id }) => id === task.id);
  const seals = attempts.flatMap((attempt) => [attempt, ...attempt.reviewRuns]).flatMap(({ sealed }) => sealed ?? []);
  return {
    spends: [...seals, ...lateSeals].flatMap(({ spend }) => spend ?? []),
    awaitsVerdict: needsVerdict(task, sealed?.passed ?? []),
  };
}

export const costOf = (results: readonly Result[]): Spend => sumSpend(results.flatMap(({ spends }) => spends));
