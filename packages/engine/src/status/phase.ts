import { nextStep } from "../decide/next-step.ts";
import type { History } from "../store/history.ts";
import type { Progress } from "../store/progress.ts";
import { agentNameOf, type BoardTask, specOf } from "../store/tasks.ts";

/** Where a task is, in the terms that a person needs. */
export type Phase =
  | "blocked"
  | "queued"
  | "paused"
  | "running"
  | "interrupted"
  | "landing"
  | "needs_review"
  | "gate"
  | "rejected"
  | "failed"
  | "completed";

export function phaseOf(task: BoardTask, progress: Progress, { pauses }: History, isEngineAlive: boolean): Phase {
  if (task.status === "completed") return task.worker && !progress.landings.has(task.id) ? "landing" : "completed";
  if (task.status === "blocked") return "blocked";
  if (!task.worker) return task.hold ? "rejected" : "gate";
  if (task.status === "pending") return pauses.has(agentNameOf(specOf(task)) ?? "") ? "paused" : "queued";
  if (task.status === "running") return isEngineAlive ? "running" : "interrupted";
  const step = nextStep(task, progress);
  if (step.do === "nothing") return step.because === "failed" ? "failed" : "needs_review";
  return step.do === "requeue" ? "queued" : "landing";
}

/** Completes "X cannot be approved: …", with what can be done instead. */
export function describePhase(phase: Phase, task: string): string {
  const retry = `"aw retry ${task}"`;
  return {
    blocked: "it is waiting for its dependencies.",
    queued: "it has not started.",
    paused: "it has not started.",
    running: `it is running. "aw stop ${task}" ends it.`,
    interrupted: 'it was interrupted. "aw run" continues it.',
    landing: "its work is done and it is landing.",
    needs_review: `it is waiting for "aw approve ${task}" or "aw reject ${task}".`,
    gate: `it is a gate, waiting for "aw approve ${task}" or "aw reject ${task}".`,
    rejected: `it was rejected. ${retry} opens it again.`,
    failed: `it failed. ${retry} runs it again.`,
    completed: `it is completed. ${retry} redoes it and its dependents.`,
  }[phase];
}
