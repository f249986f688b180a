// Checked by hand, because loading a schema library would take longer than opening a large board.
import { BoardError } from "./errors.ts";
import type { Birth, Fields } from "./record.ts";
import {
  type Actor,
  CHECKS_OUTCOMES,
  type ChecksOutcome,
  VERIFY_POLICIES,
  type VerifyPolicy,
  type Worker,
} from "./task.ts";
import { workerToJson } from "./task-json.ts";

/** What can be changed after creation. */
export interface TaskEdit<P = unknown> {
  subject?: string;
  description?: string;
  activeForm?: string;
  /** Replaces the whole payload. It is stored as `JSON.stringify` gives it. */
  payload?: P;
}

/** What `create` takes. */
export interface NewTask<P = unknown> extends TaskEdit<P> {
  subject: string;
  /** Existing tasks. Edges never change, so there can be no cycle. */
  dependsOn?: readonly string[];
  /** `leader` by default. The others need a worker. */
  verify?: VerifyPolicy;
  worker?: Worker | null;
  /** Needs a worker. */
  hostCompletes?: boolean;
}

/** How one attempt ended. */
export interface Report {
  attempt: number;
  result: string;
  failed: boolean;
  checks?: ChecksOutcome;
}

/** Who moves a task, and why. */
export interface TransitionOptions {
  actor: Actor;
  note?: string;
  /** Refuses the move unless this is still the task's attempt, so that a verdict covers the work that was seen. */
  attempt?: number;
}

function expect(isValid: boolean, name: string, expected: string, value: unknown): void {
  if (isValid) return;
  const actual =
    typeof value === "string"
      ? JSON.stringify(value.slice(0, 80))
      : typeof value === "object" && value
        ? "an object"
        : String(value);
  throw new BoardError("INVALID_INPUT", `${name} must be ${expected}, not ${actual}.`);
}

export function text(value: string, name: string): string {
  expect(typeof value === "string", name, "a string", value);
  return value;
}

export function words(value: string, name: string): string {
  expect(typeof value === "string" && /\S/.test(value), name, "a string that is not blank", value);
  return value;
}

function object<T>(value: T, name: string): T {
  expect(typeof value === "object" && value !== null, name, "an object", value);
  return value;
}

function flag(value: boolean, name: string): boolean {
  expect(typeof value === "boolean", name, "true or false", value);
  return value;
}

export function count(value: number, name: string): number {
  expect(Number.isSafeInteger(value) && value >= 0, name, "a whole number", value);
  return value;
}

export function oneOf<T>(choices: readonly T[], value: T, name: string): T {
  if (!choices.includes(value)) expect(false, name, `one of ${choices.join(", ")}`, value);
  return value;
}

export function ids(value: readonly string[], name: string): string[] {
  expect(Array.isArray(value), name, "a list of task ids", value);
  return [...new Set(value.map((id) => text(id, `each of ${name}`)))];
}

/** What another process will read, so that memory and file cannot disagree. */
export function jsonCopy<T>(value: T, name: string): T {
  try {
    return JSON.parse(JSON.stringify(value));
  } catch (error) {
    throw new BoardError("INVALID_INPUT", `${name} must be a JSON value: ${(error as Error).message}`);
  }
}

export function editedFields<P>(edit: TaskEdit<P>): Fields<P> {
  const { subject, description, activeForm, payload } = object(edit, "An edit");
  const fields: Fields<P> = {};
  if (subject !== undefined) fields.subject = words(subject, "subject");
  if (description !== undefined) fields.description = text(description, "description");
  if (activeForm !== undefined) fields.active_form = text(activeForm, "activeForm");
  if (payload !== undefined) fields.payload = jsonCopy(payload, "payload");
  return fields;
}

export function reportedFields({ result, failed, checks }: Report): Fields<never> {
  const fields: Fields<never> = { result: text(result, "result") };
  if (flag(failed, "failed")) fields.worker_failed = true;
  if (checks !== undefined) fields.checks = oneOf(CHECKS_OUTCOMES, checks, "checks");
  return fields;
}

export function newFields<P>(input: NewTask<P>): Omit<Birth<P>, "id" | "status"> {
  const { subject, dependsOn = [], verify = "leader", worker, hostCompletes = false } = object(input, "A task");
  oneOf(VERIFY_POLICIES, verify, "verify");
  flag(hostCompletes, "hostCompletes");
  if (!worker && (verify !== "leader" || hostCompletes)) {
    const setting = hostCompletes ? "hostCompletes" : `verify "${verify}"`;
    throw new BoardError("INVALID_INPUT", `${setting} needs a worker. Add one, or leave the setting out.`);
  }
  const edges = ids(dependsOn, "dependsOn");
  return {
    subject: words(subject, "subject"),
    ...editedFields(input),
    verify,
    worker: worker ? workerToJson(checkedWorker(worker)) : undefined,
    depends_on: edges.length > 0 ? edges : undefined,
    host_completes: hostCompletes || undefined,
  };
}

function checkedWorker({ agentType, isolation, level }: Worker): Worker {
  return {
    agentType: words(agentType, "worker.agentType"),
    ...(isolation !== undefined && { isolation: oneOf(["worktree"] as const, isolation, "worker.isolation") }),
    ...(level !== undefined && { level: count(level, "worker.level") }),
  };
}
