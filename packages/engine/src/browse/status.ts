import type { BoardStatus } from "../status/status.ts";
import type { RunStatus, TaskStatus } from "../status/task-status.ts";

// Each field is named, so that one that is added to the status is not given away with it.

/** A board without its tasks, and with nothing that was written in a prompt or a log. */
export function boardFacts({ schema, board, state, branch, base, tip, budget, spend, lead }: BoardStatus) {
  return { schema, board, state, branch, base, tip, budget, spend, lead: lead?.phase ?? null };
}

/** A task with nothing that was written in a prompt or a log. */
export function taskFacts({ id, status, phase, worker_failed, depends_on, commit, checked, error, runs }: TaskStatus) {
  const error_code = error?.code ?? null;
  return { id, status, phase, worker_failed, depends_on, commit, checked, error_code, runs: runs.map(runFacts) };
}

function runFacts({ id, verdict, error_code, base, started_at, ended_at, spend }: RunStatus) {
  return { id, verdict, error_code, base, started_at, ended_at, spend };
}
