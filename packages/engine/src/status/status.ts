import type { Status } from "@aw/board";
import { inspectBranch } from "@aw/worktree";
import { currentAttempt } from "../decide/next-step.ts";
import { type Budget, charterOf, isOpen, type PickRule, type TaskWork } from "../plan/plan.ts";
import { branchesOf, isSeparate, type LandedBranch } from "../stacks/branches.ts";
import { strayNotice } from "../stacks/strays.ts";
import { blameDamage } from "../store/damage.ts";
import { runsDirOf, tipRefOf } from "../store/places.ts";
import { type Attempt, failureOf } from "../store/progress.ts";
import type { Failure, Footing, Spend } from "../store/records.ts";
import { totalSpend } from "../store/spend.ts";
import { agentNameOf, agentNeededBy, type BoardTask, LEAD, nameOf, specOf } from "../store/tasks.ts";
import { fleetNotice } from "./fleet-notice.ts";
import { expansionFailure, nested } from "./nesting.ts";
import { type Phase, phaseOf } from "./phase.ts";
import type { Reading } from "./read.ts";
import { type ScriptStatus, scriptStatus } from "./script.ts";
import { type SourceStatus, sourceStatus } from "./source.ts";
import { type SuiteStatus, suiteStatus } from "./suites.ts";
import { asChildren, teamBoards } from "./teams.ts";

export type BoardState = "running" | "stopped" | "failed" | "waiting" | "done";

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

export interface BoardStatus extends SuiteStatus {
  schema: "aw/status/v1";
  board: string;
  state: BoardState;
  /** Under `land: separate`, a pattern that matches its branches. */
  branch: string;
  land: Footing["land"];
  /** Those that have work on them. */
  branches: LandedBranch[];
  /** Why the branch is not at the tip, and the cure. */
  branch_notice: string | null;
  /** What holds up the tasks that a fleet has, such as a queue that no worker polls. */
  fleet_notice: string | null;
  /** Null until an open board is first run. */
  base: string | null;
  /** Null then too, and under `land: separate`. */
  tip: string | null;
  /** Whether the base is a snapshot of uncommitted work. */
  base_uncommitted: boolean;
  source: SourceStatus;
  budget: Budget;
  /** An amount is null if no run reported one. */
  spend: Spend;
  /** The agent that plans the board, if aw started one. */
  lead: { phase: Phase; error: Failure | null; runs: RunStatus[] } | null;
  /** Only on a script's board. `result` is what it returned, and null until it has. */
  script?: ScriptStatus;
  result?: unknown;
  tasks: TaskStatus[];
}

/** Each state, and the phases that give it when no engine is alive. The first that applies wins. */
const STATES: [BoardState, Phase[]][] = [
  ["stopped", ["queued", "interrupted", "landing"]],
  ["failed", ["failed", "paused"]],
  ["waiting", ["needs_review", "gate", "rejected", "held", "todo", "claimed"]],
];

export const statusOf = (reading: Reading): Promise<BoardStatus> =>
  describe(reading).catch((error) => blameDamage(reading.places, error));

async function describe(reading: Reading): Promise<BoardStatus> {
  const { places, progress, plan } = reading;
  const notice = isSeparate(progress) ? strayNotice(reading) : branchNotice(reading);
  const runsDir = runsDirOf(reading.project);
  const teams = teamBoards(reading);
  const tasks = tasksOf(reading, new Map(teams.map(([{ id }, board]) => [id, board])));
  // A draft's tasks are only there to be written to a plan.
  const isDraft = charterOf(plan.source)?.isDraft;
  const lead = leadStatus(reading, runsDir);
  const phases = new Set(
    [
      ...(isDraft ? [] : tasks.flatMap((task) => (task.kind === "fan-out" ? [task, ...task.children] : task))),
      ...(lead ? [lead] : []),
    ].map(({ phase }) => phase),
  );
  // It was waiting for a rate limit to reset when it was cut short.
  if (phases.has("paused") && reading.history.engine?.ended?.reason !== "settled") phases.add("queued");
  const suites = suiteStatus(progress, runsDir);
  if (suites.final_checks?.state === "failed" || suites.halt?.code === "BASE_BROKEN") phases.add("failed");
  // They were cut short, or have not had their turn.
  if (suites.final_checks?.state === "pending" && phases.size === 1 && phases.has("completed")) phases.add("queued");
  const resting = STATES.find(([, signs]) => signs.some((phase) => phases.has(phase)))?.[0] ?? "done";
  const scripted = scriptStatus(reading);
  return {
    schema: "aw/status/v1",
    board: places.name,
    state: reading.isEngineAlive ? "running" : (scripted.script?.state ?? resting),
    branch: isSeparate(progress) ? `${places.branch}-*` : places.branch,
    land: progress.footing.land,
    branches: branchesOf(reading),
    branch_notice: await notice,
    fleet_notice: fleetNotice(reading),
    base: progress.base || null,
    tip: (!isSeparate(progress) && progress.tip) || null,
    base_uncommitted: progress.footing.isUncommitted,
    source: sourceStatus(plan.source),
    budget: plan.settings.budget,
    spend: totalSpend(
      [reading, ...teams.map(([, board]) => board)].flatMap(({ progress }) => [...progress.attempts.values()]),
    ),
    ...suites,
    lead,
    ...scripted,
    tasks,
  };
}

function tasksOf(reading: Reading, teams: ReadonlyMap<string, Reading> = new Map()): TaskStatus[] {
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
    ended_at: attempt.sealed?.at ?? null,
    spend: attempt.sealed?.spend ?? null,
    reviews: attempt.reviewRuns.map((review) => runStatus(review, runsDir)),
  };
}

const NO_TASKS: Failure = {
  ...{ code: "NO_TASKS", message: "The lead finished without adding a task.", suggestion: null },
  ...{ retryable: true, retry_at: null, paths: [], last_lines: [] },
};

function leadStatus({ progress, plan, tasks, isEngineAlive }: Reading, runsDir: string): BoardStatus["lead"] {
  const attempts = isOpen(plan.source) ? progress.attemptsOf(LEAD) : [];
  const last = attempts.at(-1);
  if (!last) return null;
  const isIdle = last.sealed?.verdict === "passed" && tasks.list().length === 0 && !charterOf(plan.source)?.team;
  const error = isIdle ? NO_TASKS : failureOf(last);
  const unfinished = isEngineAlive && !last.sealed ? "running" : "interrupted";
  const phase = error ? "failed" : last.sealed?.verdict === "passed" ? "completed" : unfinished;
  return { phase, error, runs: attempts.map((attempt) => runStatus(attempt, runsDir)) };
}

async function branchNotice({ project, places: { branch }, progress, history, isEngineAlive }: Reading) {
  if (progress.plan?.settings.evaluating) return 'none, since it is an evaluation. "aw eval report" has the results.';
  const { commit, checkedOutAt } = await inspectBranch(project.location, project.env, branch);
  const tip = tipRefOf(progress.opened.board);
  if (commit === progress.tip || (commit === null && progress.tip === progress.base)) return null;
  const isOurs = commit !== null && history.branchCommits.has(commit);
  if (checkedOutAt && isOurs) {
    return `${branch} is checked out in ${checkedOutAt}, so aw leaves it behind. To catch up, run there: git reset --keep ${tip}`;
  }
  // A live engine may have moved it since the ledger was read.
  if (isEngineAlive && !checkedOutAt) return null;
  if (commit === null)
    return `${branch} was deleted. The board's tip is ${tip}, and running the plan makes the branch again.`;
  if (isOurs) return `${branch} is not at the board's tip. To put it there: git branch -f ${branch} ${tip}`;
  const cure = `To keep that work and let aw make the branch again: git branch -m ${branch} ${branch}-mine`;
  return `${branch} was moved outside aw, so aw leaves it alone. The board's tip is ${tip}. ${cure}`;
}
