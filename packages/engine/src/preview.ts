import { Repository } from "@aw/worktree";
import { outdated } from "./decide/plan-changes.ts";
import { preflight } from "./loop/preflight.ts";
import { sandboxOnOffer } from "./loop/sandboxing.ts";
import { sortTasks } from "./plan/graph.ts";
import { isOpen, type Plan, type TaskSpec } from "./plan/plan.ts";
import type { RunOptions } from "./run-plan.ts";
import { type Phase, phaseOf } from "./status/phase.ts";
import { type Reading, readBoard, readHistory } from "./status/read.ts";
import { placesOf } from "./store/places.ts";
import { nameOf, passedChecksOf, specOf, withDependents } from "./store/tasks.ts";

/** What running a plan would do with one task. */
export interface Intent {
  readonly id: string;
  readonly action: "run" | "redo" | "keep" | "recheck" | "land" | "wait" | "remove";
  readonly reason: string | null;
}

export interface Preview {
  readonly board: string;
  readonly branch: string;
  readonly base: string;
  /** How many of HEAD's commits the board's tip lacks. */
  readonly unseen_commits: number;
  readonly sandbox: string;
  /** Dependencies first. */
  readonly tasks: Intent[];
}

const ACTIONS: Partial<Record<Phase, Intent["action"]>> = { completed: "keep", landing: "land", needs_review: "wait" };

/** Checks a plan against this machine and repository as `runPlan` would, and says what it would do. Writes nothing. */
export async function previewPlan(plan: Plan, { project, config, fresh = false }: RunOptions): Promise<Preview> {
  const places = placesOf(project, plan.name);
  await using repository = await Repository.open(project.location, { env: project.env, scratch: places.scratch });
  const head = await preflight({ plan, fresh, project, config, places }, repository, readHistory(places));
  const sandbox = await sandboxOnOffer({ project, places, config }, plan.source, plan.tasks);
  const reading = fresh ? undefined : readBoard(project, plan.name);
  const tasks = intents(plan, reading);
  const standing = tasks.some(({ action }) => action === "keep" || action === "recheck")
    ? reading?.progress
    : undefined;
  const unseen_commits = standing ? await repository.distance(standing.tip, head.id) : 0;
  return {
    board: plan.name,
    branch: places.branch,
    base: standing?.base || head.id,
    unseen_commits,
    sandbox: sandbox?.level ?? "none",
    tasks,
  };
}

function intents(plan: Plan, reading: Reading | undefined): Intent[] {
  const known = new Map(reading?.tasks.list().map((task) => [nameOf(task), task]));
  const specs = isOpen(plan.source) ? [...known.values()].map(specOf) : plan.tasks;
  const reasons = outdated([...known.values()], specs);
  const retired = reading ? withDependents(reading.tasks, reasons.keys()) : new Set();

  function intent({ name: id, work }: TaskSpec): Intent {
    const task = known.get(id);
    const anew = work.kind === "gate" || work.kind === "self" ? "wait" : "run";
    if (!task || !reading || task.attempt === 0) return { id, action: anew, reason: null };
    if (retired.has(task.id)) return { id, action: "redo", reason: reasons.get(task.id) ?? "a dependency is redone" };
    const landing = reading.progress.landings.get(task.id)?.landing;
    if (landing && !passedChecksOf(task, landing, plan.settings)) {
      return { id, action: "recheck", reason: "the plan's checks changed; it runs again if it fails them" };
    }
    return { id, action: ACTIONS[phaseOf(task, reading.progress, reading.history, false)] ?? anew, reason: null };
  }

  const order = sortTasks(specs);
  const planned = new Set(specs.map(({ name }) => name));
  const removed = [...known.keys()].filter((id) => !planned.has(id));
  return [
    ...("sorted" in order ? order.sorted : specs).map(intent),
    ...removed.map((id): Intent => ({ id, action: "remove", reason: null })),
  ];
}
