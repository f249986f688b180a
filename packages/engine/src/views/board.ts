import { existsSync } from "node:fs";
import {
  commandText,
  type Disposition,
  readDispositions,
  reviewFileOf,
  standingOf,
  storeAt,
  trustedKeys,
} from "@aw/evidence";
import { activityOf, type LiveStatus, liveStatus, type RunActivity } from "@aw/runner/live";
import { criticalPath } from "../graph/chains.ts";
import type { FoundTask } from "../status/find-task.ts";
import { awaitingLead } from "../status/nesting.ts";
import type { Reading } from "../status/read.ts";
import { type BoardStatus, statusOf } from "../status/status.ts";
import type { TaskStatus } from "../status/task-status.ts";
import { teamBoards } from "../status/teams.ts";
import type { Attempt } from "../store/attempt.ts";
import { LEAD, specOf } from "../store/tasks.ts";

/** A task's status, with what a person who watches or reviews it needs besides. */
export interface TaskView extends Omit<TaskStatus, "children"> {
  readonly children: TaskView[];
  /** These two are present while it runs. */
  readonly activity?: RunActivity;
  readonly live?: LiveStatus | null;
  /** By run: its latest check on a merged tree, which is a run of its own. */
  readonly rechecks?: Record<string, string>;
  /** What it waits for is its team's lead's to do. */
  readonly awaits_lead?: boolean;
  /** The signed decision that stands on its latest run. */
  readonly standing?: Disposition["action"];
}

export interface BoardView extends Omit<BoardStatus, "tasks" | "lead"> {
  /** In the form of a task, so that it can be shown as one. */
  readonly lead: TaskView | null;
  readonly tasks: TaskView[];
  /** The longest chain of tasks. Each counts as the time that it took, or until it has run as the average. */
  readonly critical_path: string[];
}

export async function boardView(reading: Reading): Promise<BoardView> {
  const status = await statusOf(reading);
  const boards = [reading, ...teamBoards(reading).map(([, board]) => board)];
  const attempts = new Map(boards.flatMap(({ progress }) => [...progress.attempts]));
  const standingOn = standings(reading, attempts);
  function viewOf(task: TaskStatus): TaskView {
    const run = task.runs.at(-1);
    const led = new Set(awaitingLead(task));
    const atWork = run?.verdict === null && task.phase === "running";
    const rechecks = task.runs.flatMap(({ id }) => attempts.get(id)?.rechecks.map((again) => [id, again]) ?? []);
    return {
      ...task,
      ...(rechecks.length > 0 && { rechecks: Object.fromEntries(rechecks) }),
      children: task.children.map((child) => ({ ...viewOf(child), ...(led.has(child) && { awaits_lead: true }) })),
      ...(atWork && { activity: activityOf(run.dir), live: liveStatus(run.dir) }),
      standing: run && standingOn(run.id),
    };
  }
  const lead = status.lead && viewOf(leadAsTask(reading, status.lead));
  return { ...status, lead, tasks: status.tasks.map(viewOf), critical_path: longestChain(status.tasks) };
}

function leadAsTask({ progress }: Reading, lead: NonNullable<BoardStatus["lead"]>): TaskStatus {
  const status = lead.phase === "completed" || lead.phase === "running" ? lead.phase : "verifying";
  const agent = progress.attemptsOf(LEAD).at(-1)?.agent ?? null;
  return {
    id: LEAD,
    subject: LEAD,
    kind: "agent",
    agent,
    status,
    worker_failed: lead.error !== null,
    ...lead,
    group: null,
    flaky: [],
    depends_on: [],
    children: [],
    commit: null,
    checked: null,
    question: null,
    redone_because: null,
  };
}

function standings({ project }: Reading, attempts: ReadonlyMap<string, Attempt>) {
  const store = storeAt(project.stateDir);
  const trusted = existsSync(store.reviews) && trustedKeys(store);
  return (run: string) => {
    const receipt_sha256 = attempts.get(run)?.sealed?.receipt;
    if (!trusted || !receipt_sha256 || !existsSync(reviewFileOf(store, run))) return undefined;
    return standingOf(readDispositions(store, { run, receipt_sha256 }, trusted).dispositions)?.action;
  };
}

function longestChain(tasks: readonly TaskStatus[]): string[] {
  const timeOf = ({ runs, children }: TaskStatus): number =>
    runs.reduce((sum, run) => sum + (run.ended_at ? Date.parse(run.ended_at) - Date.parse(run.started_at) : 0), 0) +
    children.reduce((longest, child) => Math.max(longest, timeOf(child)), 0);
  const times = new Map(tasks.map((task) => [task.id, timeOf(task)]));
  const known = [...times.values()].filter((time) => time > 0);
  const average = known.reduce((sum, time) => sum + time, 0) / known.length || 1;
  const { ids } = criticalPath(tasks, ({ id, kind }) => times.get(id) || (kind === "gate" ? 1 : average));
  return ids.length > 1 ? ids : [];
}

/** What a task is asked to do, whether or not it has run. */
export interface TaskBrief {
  /** Its prompt, command or question. */
  readonly text: string;
  readonly scope: readonly string[];
  readonly checks: readonly string[];
}

export function taskBrief({ task }: FoundTask): TaskBrief {
  if (!task) return { text: "", scope: [], checks: [] };
  const { work, scope, checks } = specOf(task);
  const text =
    ("prompt" in work && work.prompt) ||
    ("command" in work && commandText(work.command)) ||
    ("question" in work && work.question) ||
    task.description;
  return { text, scope, checks: checks.map(commandText) };
}
