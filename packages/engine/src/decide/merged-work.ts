// A task may be redone on a base that has its earlier result, and so find its work done.

import { digest } from "@aw/evidence";
import type { Conditions } from "@aw/runner";
import type { TaskSpec } from "../plan/plan.ts";
import type { Progress } from "../store/progress.ts";
import type { Failure } from "../store/records.ts";
import { essence } from "./plan-changes.ts";

const mergedAttemptsOf = (progress: Progress, task: string) =>
  progress.attemptsOf(task).filter(({ run }) => progress.merged.has(run));

/** A digest of what a task is asked to do, with the values of its inputs. */
export function askedOf(spec: TaskSpec, inputs: Conditions["inputs"] = {}): string {
  const values = Object.entries(inputs).map(([name, { text }]) => [name, text]);
  return digest(JSON.stringify([essence(spec), values.sort()])).slice(0, 20);
}

/** Whether the base has the change that the task made when it was asked the same. It then owes no second one. */
export const isAnsweredInBase = (progress: Progress, task: string, asked: string): boolean =>
  mergedAttemptsOf(progress, task).some((attempt) => attempt.asked === asked && !attempt.blamed);

/** A retry would find the same earlier result, and cost as much again. So a person is told instead. */
export function explainNoChanges(progress: Progress, task: string, failure: Failure): Failure {
  if (failure.code !== "NO_CHANGES" || mergedAttemptsOf(progress, task).length === 0) return failure;
  return {
    ...failure,
    message: `${failure.message} The base already has its earlier result, which was merged.`,
    suggestion:
      'If that is enough, set "changes: optional" or remove the task. If not, say what is missing with "aw retry --note".',
    retryable: false,
  };
}
