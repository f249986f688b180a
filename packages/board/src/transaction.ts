import type { Changeset } from "./changeset.ts";
import { BoardError, notFound } from "./errors.ts";
import * as input from "./inputs.ts";
import { allows } from "./matrix.ts";
import { assertAttempt, assertNotRunning, assertOpen, move } from "./moves.ts";
import type { Fields, Note } from "./record.ts";
import { ACTORS, type Hold, idOf, ordinalOf, STATUSES, type Status, type Task } from "./task.ts";
import type { TaskJson } from "./task-json.ts";
import { BoardView } from "./view.ts";

const comment = (by: string, note: string | undefined): Note | undefined =>
  note ? { by, note: input.text(note, "note") } : undefined;

/**
 * The board inside a batch: the same reads and mutations, all synchronous, each seeing the ones before it.
 * A mutation that throws has changed nothing.
 */
export class BoardTransaction<P = unknown> extends BoardView<P> {
  readonly #changes: Changeset<P>;

  /** @internal */
  constructor(changes: Changeset<P>) {
    super(() => changes.graph);
    this.#changes = changes;
  }

  /** Adds a task: `blocked` if a dependency is incomplete, else `pending`. */
  create(task: input.NewTask<P>): Task<P> {
    const fields = input.newFields(task);
    const dependencies = fields.depends_on?.map((id) => this.#require(id)) ?? [];
    const status = dependencies.every(({ status }) => status === "completed") ? "pending" : "blocked";
    const id = idOf(this.#changes.graph.nextOrdinal);
    return this.#changes.apply({ op: "create", task: { id, status, ...fields } });
  }

  /** Edits a task. Once it is completed, only its payload can be replaced. */
  update(id: string, edit: input.TaskEdit<P>): Task<P> {
    const task = this.#require(id);
    const fields = input.editedFields(edit);
    const names = Object.keys(fields);
    if (names.some((name) => name !== "payload")) assertOpen(task);
    return names.length > 0 ? this.#set(id, fields) : task;
  }

  /** Adds a comment, whatever the status. */
  note(id: string, { by, note }: { by: string; note: string }): Task<P> {
    this.#require(id);
    return this.#set(id, {}, { by: input.words(by, "by"), note: input.words(note, "note") });
  }

  /** Starts a pending worker task, as `system`. The result has the new `attempt`. */
  dispatch(id: string, owner: string): Task<P> {
    return this.#set(id, { ...move(this.#require(id), "running", "system"), owner: input.words(owner, "owner") });
  }

  /** Starts a pending self-task, as `root`. Of many claimants one wins; `ALREADY_CLAIMED` tells the rest who. */
  claim(id: string, owner: string): Task<P> {
    return this.#set(id, { ...move(this.#require(id), "running", "root"), owner: input.words(owner, "owner") });
  }

  /** Records how a worker's attempt ended, and moves the task to `verifying`. */
  completeWork(id: string, report: input.Report): Task<P> {
    const task = this.#require(id);
    assertAttempt(task, report.attempt);
    return this.#set(id, { ...move(task, "verifying", "system"), ...input.reportedFields(report) });
  }

  /**
   * Moves a task as the writer matrix allows. Completing it unblocks its dependents in the same write.
   * When `root` completes a `hostCompletes` task, the approval is recorded and the task stays `verifying`.
   */
  transition(id: string, to: Status, { actor, note, attempt }: input.TransitionOptions): Task<P> {
    const task = this.#require(id);
    if (attempt !== undefined) assertAttempt(task, attempt);
    const fields = move(task, input.oneOf(STATUSES, to, "status"), input.oneOf(ACTORS, actor, "actor"));
    const isForced = task.status === "blocked" && actor === "root";
    const said = isForced ? `force-unblocked${note ? `: ${note}` : ""}` : note;
    const moved = this.#set(id, fields, comment(actor, said));
    if (moved.status === "completed") this.unblockDependents(id);
    return moved;
  }

  /** Says, as `system`, that a verifying `hostCompletes` task could not be delivered. Any approval is withdrawn. */
  markFailed(id: string, { attempt, note }: { attempt: number; note?: string }): Task<P> {
    const task = this.#require(id);
    assertAttempt(task, attempt);
    if (task.status !== "verifying" || !task.hostCompletes) {
      const message = `Task ${id} is not waiting for the host to deliver it. Report a failed worker with completeWork.`;
      throw new BoardError("ILLEGAL_TRANSITION", message, id);
    }
    return this.#set(id, { worker_failed: true, approved_attempt: null }, comment("system", note));
  }

  /** Keeps a task from starting, or with `null` lets it start again. Completing a task clears its hold. */
  setHold(id: string, hold: Hold | null): Task<P> {
    const task = this.#require(id);
    if (!hold) return task.hold ? this.#set(id, { hold: null }) : task;
    assertOpen(task);
    return this.#set(id, { hold: { by: input.words(hold.by, "by"), reason: input.text(hold.reason, "reason") } });
  }

  /** Removes a task that is not running and has no dependents, and returns it. */
  delete(id: string): Task<P> {
    assertNotRunning(this.#require(id));
    const dependents = this.dependents(id);
    if (dependents.length > 0) {
      const message = `Task ${id} cannot be deleted while others depend on it. First delete ${dependents.join(", ")}.`;
      throw new BoardError("HAS_DEPENDENTS", message, id);
    }
    return this.#changes.apply({ op: "delete", id });
  }

  /** Retires tasks and all that depends on them, completed or not, and returns them. Refused while one runs. */
  supersede(ids: readonly string[]): Task<P>[] {
    const reached = new Set(input.ids(ids, "ids"));
    for (const id of reached) for (const dependent of this.dependents(id)) reached.add(dependent);
    const tasks = [...reached].map((id) => this.#require(id)).sort((a, b) => ordinalOf(a.id) - ordinalOf(b.id));
    tasks.forEach(assertNotRunning);
    for (const { id } of tasks.toReversed()) this.#changes.apply({ op: "supersede", id });
    return tasks;
  }

  /** Makes pending each dependent of `id` that has nothing left to wait for. Completing a task does this itself. */
  unblockDependents(id: string): Task<P>[] {
    this.#require(id);
    return this.dependents(id)
      .filter((dependent) => this.#changes.graph.isUnblockable(dependent))
      .map((dependent) => this.#set(dependent, { status: "pending" }));
  }

  /** After a restart: requeues each running worker task whose worker `alive` does not vouch for. */
  resetLostRunning(alive: (task: Task<P>) => boolean = () => false): Task<P>[] {
    return this.list({ status: "running" })
      .filter((task) => task.worker && !alive(task))
      .map(({ id }) => this.transition(id, "pending", { actor: "system", note: "worker lost; requeued" }));
  }

  /** After a restart: completes each verifying task that needs neither a verdict nor delivery by the host. */
  completeVerified(): Task<P>[] {
    return this.list({ status: "verifying" })
      .filter((task) => !task.hostCompletes && allows(task, "completed", "system"))
      .map(({ id }) => this.transition(id, "completed", { actor: "system" }));
  }

  /** @internal */
  get isUnused(): boolean {
    return this.#changes.graph.nextOrdinal === 1;
  }

  /** @internal Adds a task from another store as it stands, keeping its id and history. */
  adopt(task: TaskJson<P>): Task<P> {
    return this.#changes.apply({ op: "create", task });
  }

  #require(id: string): Task<P> {
    const task = this.get(id);
    if (!task) throw notFound(id);
    return task;
  }

  #set(id: string, set: Fields<P>, comment?: Note): Task<P> {
    return this.#changes.apply({ op: "update", id, set, comment });
  }
}
