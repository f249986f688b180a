import { BoardError } from "./errors.ts";
import type { Graph } from "./graph.ts";
import type { BoardEvent } from "./observers.ts";
import { type Comment, ordinalOf, STATUSES, type Task } from "./task.ts";
import { type TaskJson, taskFromJson, taskToJson } from "./task-json.ts";

export const SCHEMA = "aw.board/1";

type Fixed = "id" | "verify" | "worker" | "depends_on" | "host_completes" | "comments" | "created_at" | "updated_at";

/** Only what differs, so that a large description or payload is written once. */
export type Fields<P> = Partial<Omit<TaskJson<P>, Fixed>>;

/** Its times default to the record's. */
export type Birth<P> = Omit<TaskJson<P>, "created_at" | "updated_at"> & Partial<TaskJson<P>>;

export type Note = Omit<Comment, "at">;

export type Change<P> =
  | { op: "create"; task: Birth<P> }
  | { op: "update"; id: string; set: Fields<P>; comment?: Note }
  | { op: "delete" | "supersede"; id: string };

/** One line of the log: one mutation or batch with all that it caused, so that no cut can separate them. */
export interface BoardRecord<P> {
  schema: typeof SCHEMA;
  at: string;
  changes: Change<P>[];
}

const invalid = (problem: string) =>
  new BoardError("INVALID_LOG", `${problem}. Repair the line, or restore the log from a backup.`);

/** Damage may have made an id any JSON value. */
const shown = (id: unknown) => (typeof id === "string" ? id : JSON.stringify(id));

/** Applies a record that was read from the log. */
export function applyRecord<P>(graph: Graph<P>, record: BoardRecord<P>): BoardEvent<P>[] {
  if (record?.schema !== SCHEMA) {
    const found = JSON.stringify(record?.schema) ?? "missing";
    const cure = "Upgrade @aw/board if a newer version wrote it; an evva log must be imported";
    throw new BoardError("INVALID_LOG", `its schema is ${found}, not "${SCHEMA}". ${cure}.`);
  }
  return record.changes.map((change) => applyChange(graph, change, record.at));
}

/** The only way in which a board changes, whether it is writing or replaying. */
export function applyChange<P>(graph: Graph<P>, change: Change<P>, at: string): BoardEvent<P> {
  if (change.op === "create") {
    const task = born(graph, change.task, at);
    graph.put(task);
    return { type: "created", task };
  }
  const previous = graph.get(change.id);
  if (!previous) throw invalid(`task ${shown(change.id)} does not exist`);
  switch (change.op) {
    case "update": {
      const task = updated(previous, change.set, change.comment, at);
      graph.put(task);
      return { type: "updated", task, previous };
    }
    case "delete":
    case "supersede":
      if (graph.dependents(change.id).length > 0) throw invalid(`task ${change.id} still has dependents`);
      graph.remove(change.id);
      return { type: change.op === "delete" ? "deleted" : "superseded", task: previous };
    default:
      throw invalid(`${JSON.stringify((change as Change<P>).op)} is not an operation`);
  }
}

function born<P>(graph: Graph<P>, birth: Birth<P>, at: string): Task<P> {
  if (ordinalOf(birth.id) < graph.nextOrdinal) throw invalid(`${JSON.stringify(birth.id)} is not a new id`);
  const missing = birth.depends_on?.find((id) => !graph.has(id));
  if (missing !== undefined)
    throw invalid(`task ${shown(birth.id)} depends on ${shown(missing)}, which does not exist`);
  return checked(taskFromJson({ created_at: at, updated_at: at, ...birth }));
}

function updated<P>(previous: Task<P>, set: Fields<P>, comment: Note | undefined, at: string): Task<P> {
  const json = Object.assign(taskToJson(previous), set);
  json.updated_at = at;
  if (comment) json.comments = [...previous.comments, { ...comment, at }];
  return checked(taskFromJson(json));
}

function checked<P>(task: Task<P>): Task<P> {
  if (!STATUSES.includes(task.status)) throw invalid(`${JSON.stringify(task.status)} is not a status`);
  if (typeof task.subject !== "string") throw invalid(`task ${task.id} has no subject`);
  return task;
}
