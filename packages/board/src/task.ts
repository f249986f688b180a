/** Every status, in the order of a task's life. There is no failed status: see {@link Task.workerFailed}. */
export const STATUSES = ["blocked", "pending", "running", "verifying", "completed"] as const;
export const VERIFY_POLICIES = ["leader", "auto", "checks"] as const;
export const ACTORS = ["root", "system"] as const;
export const CHECKS_OUTCOMES = ["passed", "failed"] as const;

/** Where a task is in its life. */
export type Status = (typeof STATUSES)[number];
/** What decides that a worker's result is good: the lead, a clean exit, or the host's checks. */
export type VerifyPolicy = (typeof VERIFY_POLICIES)[number];
/** `root` is the lead's judgment and `system` the host's mechanics. Workers write nothing. */
export type Actor = (typeof ACTORS)[number];
/** How the host's checks went on one attempt. */
export type ChecksOutcome = (typeof CHECKS_OUTCOMES)[number];

/** Who the host should start for a task. The board stores it and gives it no meaning. */
export interface Worker {
  readonly agentType: string;
  readonly isolation?: "worktree";
  readonly level?: number;
}

/** A note on a task. Notes are never edited or removed. */
export interface Comment {
  readonly by: string;
  readonly note: string;
  readonly at: string;
}

/** Why a task must not start. */
export interface Hold {
  readonly by: string;
  readonly reason: string;
}

/** A task at one moment, deeply frozen. A change makes a new object. Times are ISO 8601. */
export interface Task<P = unknown> {
  /** Counts up in base 36 and is never reused. */
  readonly id: string;
  readonly subject: string;
  readonly description: string;
  /** The subject as an activity, for a spinner: "Writing the parser". */
  readonly activeForm: string;
  readonly status: Status;
  readonly verify: VerifyPolicy;
  /** `null` for a self-task, which the lead does itself. */
  readonly worker: Worker | null;
  readonly dependsOn: readonly string[];
  readonly owner: string | null;
  /** The latest report. It stays through a requeue, so that the next attempt can be told of it. */
  readonly result: string | null;
  readonly workerFailed: boolean;
  /** As reported for the current attempt. */
  readonly checks: ChecksOutcome | null;
  readonly comments: readonly Comment[];
  readonly createdAt: string;
  readonly updatedAt: string;
  /** How many times the task has started. */
  readonly attempt: number;
  readonly hold: Hold | null;
  /** The host must still deliver the work after the verdict, so only `system` completes the task. */
  readonly hostCompletes: boolean;
  /** The attempt of a `hostCompletes` task that `root` approved. */
  readonly approvedAttempt: number | null;
  /** The host's own data: any JSON value. */
  readonly payload: P | undefined;
}

export const isDispatchable = (task: Task) => task.status === "pending" && task.worker !== null && task.hold === null;

export const idOf = (ordinal: number) => ordinal.toString(36);

/** The number behind an id, or 0, which no task has, for text that is not an id. */
export function ordinalOf(id: string): number {
  return typeof id === "string" && /^[1-9a-z][0-9a-z]{0,5}$/.test(id) ? Number.parseInt(id, 36) : 0;
}
