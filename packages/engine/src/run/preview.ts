import { isAskedAnew } from "../base/applied.ts";
import { wouldMove } from "../base/move.ts";
import { findStart } from "../base/start.ts";
import { selection } from "../decide/only.ts";
import { keepable, outdatedBut, type PaidWork, paidWorkAtStake } from "../decide/paid-work.ts";
import type { ResultOf } from "../decide/result.ts";
import { childrenOf } from "../flow/family.ts";
import { childSpecs } from "../flow/items.ts";
import { FlowError } from "../flow/result.ts";
import { InputError } from "../input/error.ts";
import { preflight } from "../loop/preflight.ts";
import { resultsOn } from "../loop/results.ts";
import { sandboxOnOffer } from "../loop/sandboxing.ts";
import { sortTasks } from "../plan/graph.ts";
import { listsTasks, type Plan, type TaskSpec } from "../plan/plan.ts";
import { type Phase, phaseOf } from "../status/phase.ts";
import { type Reading, readBoard, readHistory } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { placesOf } from "../store/places.ts";
import { nameOf, passedChecksOf, specOf, withDependents } from "../store/tasks.ts";
import type { RunOptions } from "./run-plan.ts";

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
  /** What the base was taken from: `HEAD`, or the name that was given. */
  readonly ref: string;
  /** How many of that ref's commits the board's tip lacks. */
  readonly unseen_commits: number;
  readonly sandbox: string;
  /** What the run would first ask about. */
  readonly paid_work: PaidWork | null;
  /** Dependencies first. */
  readonly tasks: Intent[];
}

const ACTIONS: Partial<Record<Phase, Intent["action"]>> = { completed: "keep", landing: "land", needs_review: "wait" };

/** Checks a plan against this machine and repository as `runPlan` would, and says what it would do. Writes nothing. */
export async function previewPlan(plan: Plan, options: RunOptions): Promise<Preview> {
  const { project, config } = options;
  const places = placesOf(project, plan.name);
  await using repository = await openRepository({ project, places });
  const history = readHistory(places);
  const fresh = options.fresh || (await isAskedAnew(plan, options, history.progress));
  const earlier = fresh ? undefined : history.progress;
  const start = await findStart(plan, options, repository, earlier);
  await preflight({ plan, fresh, project, config, places, runner: options.runner }, repository, history, start.commit);
  const sandbox = await sandboxOnOffer({ project, places, config }, plan.source, plan.tasks, earlier);
  const reading = fresh ? undefined : readBoard(project, plan.name);
  const resultOf = reading && (await resultsOn({ ...options, places }, reading.progress));
  const tasks = limited(intents(plan, reading, resultOf, options, start.isAsked && start.commit.id), options.limit);
  const stands = tasks.some(({ action }) => action === "keep" || action === "recheck");
  const standing = wouldMove(start, stands) ? undefined : reading?.progress;
  const unseen_commits = standing ? await repository.distance(standing.tip, start.committed) : 0;
  return {
    board: plan.name,
    branch: plan.settings.land === "separate" ? `${places.branch}-*` : places.branch,
    base: standing?.base || start.commit.id,
    ref: start.footing.ref,
    paid_work: await paidWorkOf(plan, options),
    unseen_commits,
    sandbox: sandbox?.level ?? "none",
    tasks,
  };
}

/** The agents' finished work that running the plan would redo, and that `options` does not allow it to. */
export async function paidWorkOf(
  plan: Plan,
  { project, config, runner, fresh, onEdit }: RunOptions,
  read = () => readBoard(project, plan.name),
): Promise<PaidWork | null> {
  if (fresh || !listsTasks(plan.source) || onEdit === "redo") return null;
  const reading = read();
  if (!reading || reading.plan.digest === plan.digest) return null;
  const resultOf = await resultsOn({ project, config, runner, places: reading.places }, reading.progress);
  return paidWorkAtStake(reading.tasks, resultOf, plan.tasks, onEdit);
}

/** Tasks past the limit wait. Which tasks a run picks also depends on the order in which they become ready. */
function limited(all: Intent[], limit = Number.POSITIVE_INFINITY): Intent[] {
  // A fan-out whose items follow it is no run itself.
  const runs = all.filter(({ id }, index) => !all[index + 1]?.id.startsWith(`${id}/`));
  const past = new Set(runs.filter(({ action }) => action === "run" || action === "redo").slice(limit));
  return all.map((intent) => (past.has(intent) ? { id: intent.id, action: "wait", reason: "past the limit" } : intent));
}

function intents(
  plan: Plan,
  reading: Reading | undefined,
  resultOf: ResultOf | undefined,
  { onEdit, only }: RunOptions,
  base: string | false,
): Intent[] {
  const known = new Map(reading?.tasks.list().map((task) => [nameOf(task), task]));
  const specs = listsTasks(plan.source) ? plan.tasks : [...known.values()].map(specOf);
  const itemsOf = (spec: TaskSpec) => (listsTasks(plan.source) ? knownItems(spec, reading) : []);
  const kept = reading && resultOf && onEdit === "keep-completed" ? keepable(reading.tasks, resultOf, specs) : [];
  const reasons = reading ? outdatedBut(kept, reading.tasks, specs) : new Map<string, string>();
  const retired = reading ? withDependents(reading.tasks, reasons.keys()) : new Set();

  function intent(spec: TaskSpec): Intent {
    const { name: id, work } = spec;
    const task = known.get(id);
    const anew = work.kind === "gate" || work.kind === "self" ? "wait" : "run";
    if (task && !retired.has(task.id) && reading?.progress.picks.isPassedOver(task.id)) {
      return { id, action: "wait", reason: "another candidate was picked" };
    }
    if (!task || !reading || task.attempt === 0) return { id, action: anew, reason: extentOf(spec) };
    if (retired.has(task.id)) return { id, action: "redo", reason: reasons.get(task.id) ?? "a dependency is redone" };
    const landing = reading.progress.landings.get(task.id)?.landing;
    if (landing && base && base !== reading.progress.base) {
      return {
        id,
        action: "recheck",
        reason: "it is replayed on the new base; it runs again if it does not land there",
      };
    }
    if (landing && !passedChecksOf(task, landing, plan.settings)) {
      return { id, action: "recheck", reason: "the plan's checks changed; it runs again if it fails them" };
    }
    const unreported = task.status === "running" && resultOf?.(task);
    if (unreported) return { id, action: unreported.awaitsVerdict ? "wait" : "land", reason: "its run has finished" };
    return { id, action: ACTIONS[phaseOf(task, reading.progress, reading.history, false)] ?? anew, reason: null };
  }

  const isSelected = selection(plan.tasks, only);
  function selected(spec: TaskSpec): Intent {
    const { id, action, reason } = intent(spec);
    const isOwner = only?.some((name) => name.startsWith(`${id}/`));
    if (isSelected(spec) || isOwner || ["keep", "recheck", "wait"].includes(action)) return { id, action, reason };
    return { id, action: "wait", reason: `left out by --only${action === "redo" ? `; ${reason}` : ""}` };
  }

  const order = sortTasks(specs);
  const all = ("sorted" in order ? order.sorted : specs).flatMap((spec) => [spec, ...itemsOf(spec)]);
  const planned = new Set(all.map(({ name }) => name));
  const removed = [...known.keys()].filter((id) => !planned.has(id));
  return [...all.map(selected), ...removed.map((id): Intent => ({ id, action: "remove", reason: null }))];
}

/** A fan-out's items, as far as they can be told before it runs: those that it lists, or else those that it had. */
function knownItems(spec: TaskSpec, reading: Reading | undefined): TaskSpec[] {
  if (!spec.forEach) return [];
  if (!("list" in spec.forEach)) return reading ? childrenOf(reading.tasks, spec.name).map(specOf) : [];
  try {
    return childSpecs(spec, spec.forEach.list);
  } catch (error) {
    if (error instanceof FlowError) throw new InputError("INVALID_PLAN", `The task "${spec.name}": ${error.message}`);
    throw error;
  }
}

/** For a task that stands for more runs than can be listed. */
function extentOf({ team, forEach }: TaskSpec): string | null {
  if (forEach && "globs" in forEach) return `once for each file that matches ${forEach.globs.join(", ")}`;
  if (forEach && "from" in forEach) return `once for each item from ${forEach.from}`;
  return team && !forEach ? `a team, whose lead may have up to ${team.workers} tasks done` : null;
}
