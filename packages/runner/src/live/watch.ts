import { type FSWatcher, watch } from "node:fs";

/** A killed owner writes nothing, and a folder may not exist yet, so a waiter also looks this often. */
const LOOK_AGAIN_MS = 1000;
const TELLING = ["messages.jsonl", "receipt.json", "ledger.jsonl"];

/** Sleeps until a run gets a message or a receipt, or a board's ledger grows. */
export class RunWatch implements Disposable {
  readonly #watchers = new Map<string, FSWatcher>();
  #hasChanged = false;
  #wake: (() => void) | undefined;

  /** Watches these folders and no others. Call it before reading them, so that nothing falls in between. */
  aim(dirs: readonly string[]): void {
    for (const [dir, watcher] of this.#watchers) {
      if (!dirs.includes(dir) && this.#watchers.delete(dir)) watcher.close();
    }
    for (const dir of dirs.filter((dir) => !this.#watchers.has(dir))) {
      try {
        const watcher = watch(dir, (_, name) => (!name || TELLING.includes(name)) && this.#ring());
        this.#watchers.set(dir, watcher.on("error", this.#ring));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    }
  }

  /** Resolves when something may have changed since the last call, or when `signal` aborts. */
  async changed(signal?: AbortSignal): Promise<void> {
    if (!this.#hasChanged && !signal?.aborted) {
      const timer = setTimeout(this.#ring, LOOK_AGAIN_MS);
      signal?.addEventListener("abort", this.#ring);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      clearTimeout(timer);
      signal?.removeEventListener("abort", this.#ring);
    }
    this.#hasChanged = false;
  }

  [Symbol.dispose](): void {
    this.aim([]);
  }

  readonly #ring = (): void => {
    this.#hasChanged = true;
    this.#wake?.();
  };
}
