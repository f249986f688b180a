import { BoardError } from "./errors.ts";
import type { Graph } from "./graph.ts";
import type { BoardEvent } from "./observers.ts";
import { applyChange, type BoardRecord, type Change, SCHEMA } from "./record.ts";
import type { Task } from "./task.ts";

/** The changes of one write. Each takes effect at once, so that later ones can build on it, and all can be undone. */
export class Changeset<P> {
  readonly graph: Graph<P>;
  readonly events: BoardEvent<P>[] = [];
  readonly #record: BoardRecord<P> = { schema: SCHEMA, at: new Date().toISOString(), changes: [] };
  readonly #nextOrdinal: number;
  #isSealed = false;

  constructor(graph: Graph<P>) {
    this.graph = graph;
    this.#nextOrdinal = graph.nextOrdinal;
  }

  apply(change: Change<P>): Task<P> {
    if (this.#isSealed) {
      throw new BoardError("INVALID_BATCH", "This batch is over. Use its transaction only inside the callback.");
    }
    const event = applyChange(this.graph, change, this.#record.at);
    this.#record.changes.push(change);
    this.events.push(event);
    return event.task;
  }

  /** Ends the changes, and returns what to log. */
  seal(): BoardRecord<P>[] {
    this.#isSealed = true;
    return this.events.length > 0 ? [this.#record] : [];
  }

  undo(): void {
    this.#isSealed = true;
    for (const event of this.events.toReversed()) {
      if (event.type === "created") this.graph.remove(event.task.id);
      else this.graph.put(event.type === "updated" ? event.previous : event.task);
    }
    this.graph.nextOrdinal = this.#nextOrdinal;
  }
}
