import { type Budget, charterOf } from "../plan/plan.ts";
import { branchesOf, isSeparate, type LandedBranch } from "../stacks/branches.ts";
import { strayNotice } from "../stacks/strays.ts";
import { blameDamage } from "../store/damage.ts";
import { runsDirOf } from "../store/places.ts";
import type { Footing, Spend } from "../store/records.ts";
import { totalSpend } from "../store/spend.ts";
import { branchNotice } from "./branch-notice.ts";
import { fleetNotice } from "./fleet-notice.ts";
import { type Merged, mergedOf } from "./merged.ts";
import type { Phase } from "./phase.ts";
import type { Reading } from "./read.ts";
import { type ScriptStatus, scriptStatus } from "./script.ts";
import { type SourceStatus, sourceStatus } from "./source.ts";
import { type SuiteStatus, suiteStatus } from "./suites.ts";
import { type LeadStatus, leadStatus, type TaskStatus, tasksOf } from "./task-status.ts";
import { teamBoards } from "./teams.ts";

export type BoardState = "running" | "stopped" | "failed" | "waiting" | "done";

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
  /** Null until the person has taken all that landed, and while an engine is alive. */
  merged: Merged | null;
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
  lead: LeadStatus | null;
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
  const branches = branchesOf(reading);
  const fromGit = Promise.all([
    isSeparate(progress) ? strayNotice(reading) : branchNotice(reading),
    mergedOf(reading, branches),
  ]);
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
  const [branch_notice, merged] = await fromGit;
  return {
    schema: "aw/status/v1",
    board: places.name,
    state: reading.isEngineAlive ? "running" : (scripted.script?.state ?? resting),
    branch: isSeparate(progress) ? `${places.branch}-*` : places.branch,
    land: progress.footing.land,
    branches,
    branch_notice,
    merged,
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
