import { type Actor, STATUSES, type Status, type Task } from "./task.ts";

/** Says why an actor may not take an edge, or nothing if it may. */
type Rule = (task: Task) => string | undefined;

const always: Rule = () => undefined;
const selfTask: Rule = ({ worker }) => (worker ? "it has a worker, so the host runs it" : undefined);
const workerTask: Rule = ({ worker }) => (worker ? undefined : "it is a self-task, which only the lead moves");

const forceable: Rule = ({ hostCompletes }) =>
  hostCompletes ? "the host delivers it on top of its dependencies, so it must wait for them" : undefined;

const approvable: Rule = ({ hostCompletes, workerFailed }) =>
  hostCompletes && workerFailed ? "its attempt failed, so the host has nothing to deliver" : undefined;

const verified: Rule = (task) => {
  if (!task.worker) return workerTask(task);
  if (task.workerFailed) return "its worker failed";
  if (task.verify === "auto" || task.approvedAttempt === task.attempt) return undefined;
  if (task.verify === "leader") return "it needs the lead's verdict";
  return task.checks === "passed" ? undefined : "its checks have not passed";
};

/** The writer matrix. An edge or an actor that is not here is refused. */
const MATRIX: Record<Status, Partial<Record<Status, Partial<Record<Actor, Rule>>>>> = {
  blocked: {
    pending: { root: forceable, system: always },
  },
  pending: {
    running: { root: selfTask, system: workerTask },
  },
  running: {
    verifying: { root: selfTask, system: workerTask },
    completed: { root: selfTask },
    pending: { system: workerTask },
  },
  verifying: {
    completed: { root: approvable, system: verified },
    pending: { root: always, system: workerTask },
  },
  completed: {},
};

function obstacle(task: Task, to: Status, actor: Actor): string | undefined {
  const edge = MATRIX[task.status][to];
  if (!edge) return task.status === to ? `it is already ${to}` : "no task goes that way";
  const rule = edge[actor];
  return rule ? rule(task) : `only ${Object.keys(edge)[0]} does that`;
}

export const allows = (task: Task, to: Status, actor: Actor) => obstacle(task, to, actor) === undefined;

/** Why the writer matrix forbids this move and what it allows instead, or `undefined` if it allows the move. */
export function refusalOf(task: Task, to: Status, actor: Actor): string | undefined {
  const reason = obstacle(task, to, actor);
  if (reason === undefined) return undefined;
  const allowed = STATUSES.filter((status) => allows(task, status, actor));
  const instead = allowed.length > 0 ? `can move it to ${allowed.join(" or ")}` : "cannot move it now";
  return `Task ${task.id} cannot go from ${task.status} to ${to}: ${reason}. As ${actor} you ${instead}.`;
}
