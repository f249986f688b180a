import { isLandingUnreported, nextStep } from "../decide/next-step.ts";
import type { History } from "../store/history.ts";
import type { Progress } from "../store/progress.ts";
import { agentNeededBy, type BoardTask, specOf } from "../store/tasks.ts";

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
  | "held"
  | "todo"
  | "claimed"
  | "failed"
  | "passed_over"
  | "completed";

export function phaseOf(task: BoardTask, progress: Progress, history: History, isEngineAlive: boolean): Phase {
  if (task.status === "completed") return progress.displaced.has(task.id) ? "landing" : "completed";
  if (task.status === "blocked") return task.hold ? "held" : "blocked";
  if (task.status !== "running" && progress.picks.isPassedOver(task.id)) return "passed_over";
  const spec = specOf(task);
  if (spec.work.kind === "self") return task.status === "pending" ? "todo" : "claimed";
  if (spec.forEach) return task.hold ? "failed" : "queued";
  if (!task.worker) return task.hold ? "rejected" : "gate";
  if (task.status === "pending" && progress.unjoined.has(spec.name)) return "failed";
  if (task.status === "pending")
    return task.hold ? "held" : isPaused(task, history) || progress.suites.halt ? "paused" : "queued";
  if (isLandingUnreported(task, progress)) return "landing";
  if (task.status === "running") return isEngineAlive ? "running" : "interrupted";
  const step = nextStep(task, progress);
  if (step.do === "nothing" && step.because === "unpicked") return "landing";
  if (step.do === "nothing") return step.because === "failed" ? "failed" : "needs_review";
  if (step.do === "review") {
    const isAtWork = isEngineAlive && step.attempt.reviewRuns.some(({ sealed }) => !sealed);
    return isAtWork ? "running" : isPaused(task, history) ? "paused" : "landing";
  }
  return step.do === "requeue" ? "queued" : "landing";
}

function isPaused(task: BoardTask, history: History): boolean {
  const agent = agentNeededBy(task);
  return agent !== null && history.isOutOfAgents(agent);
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
    held: `it is held. ${retry} lets it go on.`,
    todo: `it has no agent. "aw task done ${task}" completes it.`,
    claimed: `it has no agent. "aw task done ${task}" completes it.`,
    failed: `it failed. ${retry} runs it again.`,
    passed_over: "another candidate was picked.",
    completed: `it is completed. ${retry} redoes it and its dependents.`,
  }[phase];
}
