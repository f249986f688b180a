import type { BoardView, NewTask, Task } from "@aw/board";
import type { Check, Command, Landing } from "@aw/evidence";
import { commandOf } from "@aw/evidence/store";
import {
  type Candidate,
  DEFAULT_AGENT_RETRIES,
  DEFAULT_TIMEOUT_MS,
  type Settings,
  type TaskSpec,
  type TaskWork,
} from "../plan/plan.ts";

/** What a lead or a person adds to a task on an open board. */
export type Extras = Partial<Pick<TaskSpec, "checks" | "scope" | "changes" | "within" | "retries" | "team">> & {
  readonly isQuestion?: boolean;
};

/** A plan's task carries its whole specification. */
export type Payload = TaskSpec | Extras;

/** A task on one of aw's boards. */
export type BoardTask = Task<Payload>;
export type Tasks = BoardView<Payload>;

/** The name under which a lead's own runs are on record. It is no task on the board. */
export const LEAD = "lead";

/** By a worker's level, from 1. */
export const MODEL_TIERS: readonly [string, ...string[]] = ["fast", "default", "strong"];

export function specOf(task: BoardTask): TaskSpec {
  const { id, subject, description, worker, dependsOn, verify, payload = {} } = task;
  if ("work" in payload) return payload;
  const { checks = [], scope = [], changes = "required", retries = DEFAULT_AGENT_RETRIES, within, team } = payload;
  const model = MODEL_TIERS[(worker?.level ?? 0) - 1] ?? null;
  const prompt = `${subject}\n\n${description}`.trim();
  const work: TaskWork = worker
    ? { kind: "agent", agent: worker.agentType, model, prompt }
    : payload.isQuestion
      ? { kind: "gate", question: description }
      : { kind: "self" };
  return {
    name: id,
    work,
    dependsOn,
    scope,
    checks,
    env: {},
    changes,
    verify,
    retries,
    within,
    team,
    timeoutMs: DEFAULT_TIMEOUT_MS,
  };
}

/** Its id in its plan, or else its id on the board. */
export const nameOf = ({ id, payload }: BoardTask): string => (payload && "name" in payload ? payload.name : id);

// A fan-out's items are tasks on its board, marked with its name. No edge joins them, since it is older than they are.
/** What people and leads have said of a task, without the engine's own remarks. */
export const notesOn = ({ comments }: Pick<BoardTask, "comments">) => comments.filter(({ by }) => by !== "system");

export const isFanOut = ({ payload }: BoardTask): boolean => payload !== undefined && "forEach" in payload;

/** The name of the fan-out that this task is an item of. */
export const parentOf = ({ payload }: BoardTask): string | undefined =>
  payload && "item" in payload ? payload.item?.parent : undefined;

export function agentNameOf({ work }: TaskSpec): string | null {
  return work.kind === "agent" ? work.agent : null;
}

/** The agent that a task needs next: its reviewer once its own work has passed. A team finds its own. */
export function agentNeededBy(task: BoardTask): string | null {
  const spec = specOf(task);
  return task.status === "verifying" ? (spec.review?.agent ?? null) : spec.team ? null : agentNameOf(spec);
}

const candidatesOf = ({ pick, forEach }: TaskSpec) =>
  pick && forEach && "list" in forEach ? (forEach.list as Candidate[]).map(({ agent }) => agent) : [];

/** Its worker or candidates, its reviewer, and those that its team names. */
export const agentsOf = (spec: TaskSpec): string[] =>
  [agentNameOf(spec) ?? [], candidatesOf(spec), spec.review?.agent ?? [], spec.team?.agents ?? []].flat();

export const agentNamesOf = (specs: readonly TaskSpec[]): string[] => [...new Set(specs.flatMap(agentsOf))];

/** All that must pass before the task lands. */
export const checksOf = (spec: TaskSpec, settings: Settings): Check[] => [...settings.checks, ...spec.checks];

/** Whether each of `required` is among the checks that `passed`. */
export function covers(passed: readonly Command[], required: readonly Check[]): boolean {
  const texts = new Set(passed.map((check) => JSON.stringify(check)));
  return required.every((check) => texts.has(JSON.stringify(commandOf(check))));
}

/** Whether a landing passed every check that its task has now. */
export function passedChecksOf(task: BoardTask, { checks }: Landing, settings: Settings): boolean {
  const passed = checks.map(({ command }) => command);
  return covers(passed, checksOf(specOf(task), settings));
}

export function toNewTask(spec: TaskSpec, dependsOn: readonly string[]): NewTask<Payload> {
  const common = { subject: spec.name, dependsOn, payload: spec };
  if (spec.work.kind === "gate" || spec.forEach) return common;
  const worker = { agentType: agentNameOf(spec) ?? "command", isolation: "worktree" } as const;
  return { ...common, verify: spec.verify, worker, hostCompletes: true };
}

/** The ids given, and those of all the tasks that wait for them: their dependents, and an item's fan-out. */
export function withDependents(tasks: Tasks, ids: Iterable<string>): Set<string> {
  const reached = new Set(ids);
  let fanOuts: Map<string, string> | undefined;
  for (const id of reached) {
    for (const dependent of tasks.dependents(id)) reached.add(dependent);
    const task = tasks.get(id);
    const parent = task && parentOf(task);
    if (parent === undefined) continue;
    fanOuts ??= new Map(tasks.list().flatMap((other) => (isFanOut(other) ? [[nameOf(other), other.id]] : [])));
    const fanOut = fanOuts.get(parent);
    if (fanOut) reached.add(fanOut);
  }
  return reached;
}

/** The task whose review decides this gate, if it is such a gate. */
export function subjectOf(task: BoardTask): string | undefined {
  const { work } = specOf(task);
  return work.kind === "gate" ? work.approvalFor : undefined;
}

/** The ids of the open gates that a review of `subject` decides. */
export function gatesFor(tasks: Tasks, subject: BoardTask): string[] {
  return tasks.dependents(subject.id).filter((id) => {
    const gate = tasks.get(id);
    return gate?.status === "pending" && subjectOf(gate) === nameOf(subject);
  });
}
