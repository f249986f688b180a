import { PackedRows } from "./packed-rows.ts";
import { StatusColumn } from "./status-column.ts";
import { idOf, isDispatchable, ordinalOf, type Status, type Task } from "./task.ts";
import { type TaskJson, taskFromJson, taskToJson } from "./task-json.ts";

interface Node<P> {
  task: Task<P>;
  dependents: number[];
  /** How many dependencies are incomplete. Counted, so that a join of n tasks costs n and not n². */
  unmet: number;
}

type Row<P> = [task: TaskJson<P>, dependents: number[], unmet: number];

interface SnapshotIndex {
  next: number;
  statuses: string;
  counts: Record<Status, number>;
  dispatchable: number[];
  ends: readonly number[];
}

export const SNAPSHOT_FORMAT = "aw.board-snapshot/1";

const ascending = (a: number, b: number) => a - b;
const none = () => false;

/** The tasks and their indexes. It enforces no rule. A task from a snapshot is parsed when it is first needed. */
export class Graph<P> {
  nextOrdinal = 1;
  #nodes: (Node<P> | undefined)[] = [];
  #statuses = new StatusColumn();
  #dispatchable = new Set<number>();
  #packed = new PackedRows<Row<P>>();
  #changedSincePacked = new Set<number>();

  has(id: string): boolean {
    return this.statusOf(id) !== undefined;
  }

  statusOf(id: string): Status | undefined {
    return this.#statuses.get(ordinalOf(id));
  }

  get(id: string): Task<P> | undefined {
    return this.#find(ordinalOf(id))?.task;
  }

  list(status?: Status): Task<P>[] {
    const matches = (ordinal: number) => this.#statuses.matches(ordinal, status);
    return this.#statuses.find(status).map((ordinal) => this.#node(ordinal, matches).task);
  }

  counts(): Record<Status, number> {
    return { ...this.#statuses.counts };
  }

  dispatchable(): Task<P>[] {
    return [...this.#dispatchable].sort(ascending).map((ordinal) => this.#node(ordinal).task);
  }

  dependents(id: string): string[] {
    return this.#find(ordinalOf(id))?.dependents.toSorted(ascending).map(idOf) ?? [];
  }

  /** Whether the task is blocked although it has nothing left to wait for. */
  isUnblockable(id: string): boolean {
    return this.statusOf(id) === "blocked" && this.#node(ordinalOf(id)).unmet === 0;
  }

  /** Adds a task whose dependencies exist, or replaces one. */
  put(task: Task<P>): void {
    const ordinal = ordinalOf(task.id);
    const node = this.#find(ordinal);
    if (node) this.#replace(node, task);
    else this.#add(ordinal, task);
    this.#index(ordinal, task);
  }

  /** Removes a task that has no dependents. */
  remove(id: string): void {
    const ordinal = ordinalOf(id);
    for (const dependency of this.#node(ordinal).task.dependsOn) {
      const { dependents } = this.#edit(ordinalOf(dependency));
      dependents.splice(dependents.lastIndexOf(ordinal), 1);
    }
    this.#nodes[ordinal] = undefined;
    this.#index(ordinal, undefined);
  }

  /** A line of indexes, then a line for each task. */
  save(): Uint8Array {
    this.#packed = this.#packed.with(this.nextOrdinal, this.#changedSincePacked, (ordinal) => {
      const node = this.#nodes[ordinal];
      return node && [taskToJson(node.task), node.dependents, node.unmet];
    });
    this.#changedSincePacked.clear();
    const index: SnapshotIndex = {
      next: this.nextOrdinal,
      statuses: this.#statuses.initials(this.nextOrdinal),
      counts: this.#statuses.counts,
      dispatchable: [...this.#dispatchable],
      ends: this.#packed.ends,
    };
    return Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), this.#packed.bytes]);
  }

  restore(state: Uint8Array): void {
    const bytes = Buffer.from(state.buffer, state.byteOffset, state.length);
    const rowsStart = bytes.indexOf("\n") + 1;
    const index: SnapshotIndex = JSON.parse(bytes.toString("utf8", 0, rowsStart));
    this.nextOrdinal = index.next;
    this.#nodes = new Array(index.next);
    this.#statuses = new StatusColumn(index.statuses, index.counts);
    this.#dispatchable = new Set(index.dispatchable);
    this.#packed = new PackedRows(bytes.subarray(rowsStart), index.ends);
  }

  #add(ordinal: number, task: Task<P>): void {
    let unmet = 0;
    for (const id of task.dependsOn) {
      const dependency = this.#edit(ordinalOf(id));
      dependency.dependents.push(ordinal);
      if (dependency.task.status !== "completed") unmet++;
    }
    this.#nodes[ordinal] = { task, dependents: [], unmet };
    this.nextOrdinal = Math.max(this.nextOrdinal, ordinal + 1);
  }

  #replace(node: Node<P>, task: Task<P>): void {
    const step = Number(node.task.status === "completed") - Number(task.status === "completed");
    if (step !== 0) for (const dependent of node.dependents) this.#edit(dependent).unmet += step;
    node.task = task;
  }

  #index(ordinal: number, task: Task<P> | undefined): void {
    this.#changedSincePacked.add(ordinal);
    this.#statuses.set(ordinal, task?.status);
    if (task && isDispatchable(task)) this.#dispatchable.add(ordinal);
    else this.#dispatchable.delete(ordinal);
  }

  #find(ordinal: number): Node<P> | undefined {
    return this.#statuses.get(ordinal) && this.#node(ordinal);
  }

  #edit(ordinal: number): Node<P> {
    this.#changedSincePacked.add(ordinal);
    return this.#node(ordinal);
  }

  /** `isAlsoWanted` names the following tasks that are worth unpacking along with this one. */
  #node(ordinal: number, isAlsoWanted: (ordinal: number) => boolean = none): Node<P> {
    if (!this.#nodes[ordinal]) {
      let next = ordinal;
      for (const row of this.#packed.from(ordinal, (other) => !this.#nodes[other] && isAlsoWanted(other))) {
        this.#nodes[next++] = { task: taskFromJson(row[0]), dependents: row[1], unmet: row[2] };
      }
    }
    return this.#nodes[ordinal] as Node<P>;
  }
}
