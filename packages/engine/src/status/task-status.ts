import type { Status } from "@aw/board";
import { currentAttempt } from "../decide/next-step.ts";
import { charterOf, isOpen, type PickRule, type TaskWork } from "../plan/plan.ts";
import { type Attempt, failureOf } from "../store/attempt.ts";
import { runsDirOf } from "../store/places.ts";
import type { Failure, Spend } from "../store/records.ts";
import { agentNameOf, agentNeededBy, type BoardTask, LEAD, nameOf, specOf } from "../store/tasks.ts";
import { expansionFailure, nested } from "./nesting.ts";
import { type Phase, phaseOf } from "./phase.ts";
import type { Reading } from "./read.ts";
import { asChildren } from "./teams.ts";

export interface RunStatus {
  id: string;
  dir: string;
  verdict: "passed" | "failed" | "interrupted" | null;
  error_code: string | null;
  base: string;
  started_at: string;
  ended_at: string | null;
  spend: Spend | null;
  /** The runs of the agent that reviewed it. */
  reviews: RunStatus[];
}

export interface TaskStatus {
  id: string;
  /** On an open board, its title. Otherwise the same as its id. */
  subject: string;
  kind: TaskWork["kind"] | "fan-out" | "team";
  agent: string | null;
  /** The part of the plan that it belongs to, for views. */
  group: string | null;
  status: Status;
  phase: Phase;
  worker_failed: boolean;
  depends_on: readonly string[];
  /** Null until it lands, and if it changed nothing. */
  commit: string | null;
  /** Whether any check stands behind what landed. Null until then. */
  checked: boolean | null;
  /** The checks that failed on its work and then passed. */
  flaky: string[];
  error: Failure | null;
  /** A gate's question. */
  question: string | null;
  /** The task whose review decides this gate. Only such a gate has the key. */
  approval_for?: string;
  /** Why an earlier result of it was set aside. */
  redone_because: string | null;
  runs: RunStatus[];
  /** A team's own board, once it has one. */
  board?: string;
  /** A fan-out's items or a team's lead and tasks, each with an id under its own. */
  children: TaskStatus[];
  /** Only a task with `candidates` has it. Those are its children, and `winner` is the id of the one that was picked. */
  pick?: { rule: PickRule; winner: string | null; reason: string | null };
}

export interface LeadStatus {
  phase: Phase;
  error: Failure | null;
  runs: RunStatus[];
}

export function tasksOf(reading: Reading, teams: ReadonlyMap<string, Reading> = new Map()): TaskStatus[] {
  const runsDir = runsDirOf(reading.project);
  const position = new Map(reading.plan.order.map((name, index) => [name, index]));
  const tasks = nested(reading.tasks.list(), (task) => {
    const [status, team] = [taskStatus(reading, task, runsDir), teams.get(task.id)];
    if (!team) return status;
    return {
      ...status,
      board: team.places.name,
      children: asChildren(status, leadStatus(team, runsDir), tasksOf(team)),
    };
  });
  return tasks.sort((a, b) => (position.get(a.id) ?? position.size) - (position.get(b.id) ?? position.size));
}

function taskStatus({ progress, history, isEngineAlive }: Reading, task: BoardTask, runsDir: string): TaskStatus {
  const spec = specOf(task);
  const phase = phaseOf(task, progress, history, isEngineAlive);
  const landing = progress.landings.get(task.id)?.landing;
  const picked = progress.picks.of(spec.name);
  const pause = phase === "paused" ? history.pauseOf(agentNeededBy(task) ?? "") : undefined;
  return {
    id: spec.name,
    subject: task.subject,
    kind: spec.forEach ? "fan-out" : spec.team ? "team" : spec.work.kind,
    agent: spec.forEach && spec.pick ? null : agentNameOf(spec),
    group: spec.group ?? null,
    status: task.status,
    phase,
    worker_failed: task.workerFailed,
    depends_on: spec.dependsOn,
    commit: landing?.commit ?? null,
    flaky: [...new Set(progress.attemptsOf(spec.name).flatMap(({ flaky }) => flaky ?? []))],
    checked: landing ? landing.checks.length > 0 : null,
    error: task.workerFailed
      ? failureOf(currentAttempt(task, progress))
      : (pause ?? progress.unjoined.get(spec.name) ?? expansionFailure(task)),
    question: spec.work.kind === "gate" ? spec.work.question : null,
    approval_for: spec.work.kind === "gate" ? spec.work.approvalFor : undefined,
    redone_because: progress.reasons.get(spec.name) ?? null,
    runs: progress.attemptsOf(nameOf(task)).map((attempt) => runStatus(attempt, runsDir)),
    children: [],
    pick: spec.forEach &&
      spec.pick && {
        rule: spec.pick,
        winner: picked?.winner?.task ?? null,
        reason: picked?.winner ? picked.reason : null,
      },
  };
}

function runStatus(attempt: Attempt, runsDir: string): RunStatus {
  return {
    id: attempt.run,
    dir: `${runsDir}/${attempt.run}`,
    verdict: attempt.sealed?.verdict ?? null,
    error_code: failureOf(attempt)?.code ?? null,
    base: attempt.base,
    started_at: attempt.at,
    ended_at: attempt.sealed?.ended_at ?? attempt.sealed?.at ?? null,
    spend: attempt.sealed?.spend ?? null,
    reviews: attempt.reviewRuns.map((review) => runStatus(review, runsDir)),
  };
}

const NO_TASKS: Failure = {
  code: "NO_TASKS",
  message: "The lead finished without adding a task.",
  suggestion: null,
  retryable: true,
  retry_at: null,
  paths: [],
  last_lines: [],
};

export function leadStatus({ progress, plan, tasks, isEngineAlive }: Reading, runsDir: string): LeadStatus | null {
  const attempts = isOpen(plan.source) ? progress.attemptsOf(LEAD) : [];
  const last = attempts.at(-1);
  if (!last) return null;
  const isIdle = last.sealed?.verdict === "passed" && tasks.list().length === 0 && !charterOf(plan.source)?.team;
  const error = isIdle ? NO_TASKS : failureOf(last);
  const unfinished = isEngineAlive && !last.sealed ? "running" : "interrupted";
  const phase = error ? "failed" : last.sealed?.verdict === "passed" ? "completed" : unfinished;
  return { phase, error, runs: attempts.map((attempt) => runStatus(attempt, runsDir)) };
}
