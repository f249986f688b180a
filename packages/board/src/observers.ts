import type { Task } from "./task.ts";

/** One committed change. For a task that has left the board, `task` is its last state. */
export type BoardEvent<P = unknown> =
  | { readonly type: "created" | "deleted" | "superseded"; readonly task: Task<P> }
  | { readonly type: "updated"; readonly task: Task<P>; readonly previous: Task<P> };

/** An observer. It may read and change the board. */
export type BoardListener<P = unknown> = (event: BoardEvent<P>) => unknown;

/** Tells listeners of changes in order, after the log's lock is free and before the mutation resolves. */
export class Observers<P> {
  readonly #subscriptions = new Set<{ listener: BoardListener<P>; onError?: (error: unknown) => void }>();

  add(listener: BoardListener<P>, onError?: (error: unknown) => void): () => void {
    const subscription = { listener, onError };
    this.#subscriptions.add(subscription);
    return () => void this.#subscriptions.delete(subscription);
  }

  announce(events: readonly BoardEvent<P>[]): void {
    if (this.#subscriptions.size === 0) return;
    const audience = [...this.#subscriptions];
    queueMicrotask(() => {
      for (const event of events) {
        Object.freeze(event);
        for (const subscription of audience) {
          if (this.#subscriptions.has(subscription))
            tell(subscription.listener, event).catch((error) => subscription.onError?.(error));
        }
      }
    });
  }
}

// Being async, it turns a throw and a rejection into the same thing.
const tell = async <P>(listener: BoardListener<P>, event: BoardEvent<P>) => listener(event);
