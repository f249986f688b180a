import type { News } from "../attend/attendance.ts";
import type { Policy } from "./rules.ts";
import { superviseRuns } from "./supervise.ts";

/** Supervises the runs that this process owns, all on one timer. */
export class Patrol implements Disposable {
  readonly #runs = new Map<string, (() => Promise<void>) | undefined>();
  #timer: NodeJS.Timeout | undefined;
  #isOut = false;

  constructor(
    readonly policy: Policy,
    readonly onNews: (news: News) => void,
    private readonly onError: (error: Error) => void,
  ) {}

  /** Includes a run in each cycle. `open` is called ahead of each, for a run that only opens once it is looked at. */
  watch(dir: string, open?: () => Promise<void>): Disposable {
    this.#runs.set(dir, open);
    this.#timer ??= setInterval(() => this.#cycle().catch(this.onError), this.policy.intervalMs).unref();
    return { [Symbol.dispose]: () => void this.#runs.delete(dir) };
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }

  async #cycle(): Promise<void> {
    if (this.#isOut) return;
    this.#isOut = true;
    try {
      await Promise.all([...this.#runs.values()].map((open) => open?.()));
      for (const { news } of await superviseRuns([...this.#runs.keys()], this.policy)) news.forEach(this.onNews);
    } finally {
      this.#isOut = false;
    }
  }
}
