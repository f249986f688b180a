import { deepFreeze, NONE } from "./frozen.ts";
import type { ChecksOutcome, Comment, Hold, Status, Task, VerifyPolicy, Worker } from "./task.ts";

/** A task as logs and tools spell it. A field that has its default is left out. */
export interface TaskJson<P = unknown> {
  id: string;
  subject: string;
  description?: string;
  active_form?: string;
  status: Status;
  verify: VerifyPolicy;
  worker?: { agent_type: string; isolation?: "worktree"; level?: number };
  depends_on?: readonly string[];
  owner?: string | null;
  result?: string | null;
  worker_failed?: boolean;
  checks?: ChecksOutcome | null;
  comments?: readonly Comment[];
  created_at: string;
  updated_at: string;
  attempt?: number;
  hold?: Hold | null;
  host_completes?: boolean;
  approved_attempt?: number | null;
  payload?: P;
}

type WorkerJson = NonNullable<TaskJson["worker"]>;

export const workerToJson = ({ agentType, ...rest }: Worker): WorkerJson => ({ agent_type: agentType, ...rest });
export const workerFromJson = ({ agent_type, ...rest }: WorkerJson): Worker => ({ agentType: agent_type, ...rest });

/** The task in the spelling of logs and tools, for `JSON.stringify`. */
export function taskToJson<P>(task: Task<P>): TaskJson<P> {
  return {
    id: task.id,
    subject: task.subject,
    description: task.description || undefined,
    active_form: task.activeForm || undefined,
    status: task.status,
    verify: task.verify,
    worker: task.worker ? workerToJson(task.worker) : undefined,
    depends_on: task.dependsOn.length > 0 ? task.dependsOn : undefined,
    owner: task.owner ?? undefined,
    result: task.result ?? undefined,
    worker_failed: task.workerFailed || undefined,
    checks: task.checks ?? undefined,
    comments: task.comments.length > 0 ? task.comments : undefined,
    created_at: task.createdAt,
    updated_at: task.updatedAt,
    attempt: task.attempt || undefined,
    hold: task.hold ?? undefined,
    host_completes: task.hostCompletes || undefined,
    approved_attempt: task.approvedAttempt ?? undefined,
    payload: task.payload,
  };
}

/** Takes ownership of `json`, whose parts it freezes. */
export function taskFromJson<P>(json: TaskJson<P>): Task<P> {
  return Object.freeze({
    id: json.id,
    subject: json.subject,
    description: json.description ?? "",
    activeForm: json.active_form ?? "",
    status: json.status,
    verify: json.verify,
    worker: json.worker ? Object.freeze(workerFromJson(json.worker)) : null,
    dependsOn: json.depends_on ? Object.freeze(json.depends_on) : NONE,
    owner: json.owner ?? null,
    result: json.result ?? null,
    workerFailed: json.worker_failed ?? false,
    checks: json.checks ?? null,
    comments: json.comments ? deepFreeze(json.comments) : NONE,
    createdAt: json.created_at,
    updatedAt: json.updated_at,
    attempt: json.attempt ?? 0,
    hold: deepFreeze(json.hold ?? null),
    hostCompletes: json.host_completes ?? false,
    approvedAttempt: json.approved_attempt ?? null,
    payload: deepFreeze(json.payload),
  });
}
