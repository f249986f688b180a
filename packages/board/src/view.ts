import type { Graph } from "./graph.ts";
import { oneOf } from "./inputs.ts";
import { STATUSES, type Status, type Task } from "./task.ts";

/** The reads. All are synchronous, give creation order, and return nothing that could alter the board. */
export class BoardView<P = unknown> {
  readonly #graph: () => Graph<P>;

  /** @internal */
  constructor(graph: () => Graph<P>) {
    this.#graph = graph;
  }

  /** `undefined` for an id that is unknown, deleted or superseded. */
  get(id: string): Task<P> | undefined {
    return this.#graph().get(id);
  }

  /** Every task, or those with one status. */
  list({ status }: { status?: Status } = {}): Task<P>[] {
    return this.#graph().list(status === undefined ? undefined : oneOf(STATUSES, status, "status"));
  }

  /** How many tasks have each status. */
  counts(): Record<Status, number> {
    return this.#graph().counts();
  }

  /** The pending worker tasks that are not held. Costs what it returns, whatever the size of the board. */
  dispatchable(): Task<P>[] {
    return this.#graph().dispatchable();
  }

  /** The ids of the tasks that depend directly on this one. */
  dependents(id: string): string[] {
    return this.#graph().dependents(id);
  }

  /** The ids of this task's dependencies that are not completed. */
  unmetDeps(id: string): string[] {
    const graph = this.#graph();
    return graph.get(id)?.dependsOn.filter((dependency) => graph.statusOf(dependency) !== "completed") ?? [];
  }
}
