import type { News } from "../attend/attendance.ts";
import type { Policy } from "./rules.ts";
import { superviseRuns } from "./supervise.ts";

interface Beat {
  /** Called ahead of each cycle, for a run that only opens once it is looked at. */
  open?(): Promise<void>;
  /** Whether it is waiting for its own host, which is no stall however long it lasts. */
  isExcused?(): boolean;
}

/** Supervises the runs that this process owns, all on one timer. */
export class Patrol implements Disposable {
  readonly #runs = new Map<string, Beat>();
  #timer: NodeJS.Timeout | undefined;
  #isOut = false;

  constructor(
    readonly policy: Policy,
    readonly onNews: (news: News) => void,
    private readonly onError: (error: Error) => void,
  ) {}

  /** Includes a run in each cycle. */
  watch(dir: string, beat: Beat): Disposable {
    this.#runs.set(dir, beat);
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
      await Promise.all([...this.#runs.values()].map((beat) => beat.open?.()));
      const dirs = [...this.#runs].flatMap(([dir, beat]) => (beat.isExcused?.() ? [] : dir));
      for (const { news } of await superviseRuns(dirs, this.policy, this.onError)) news.forEach(this.onNews);
    } finally {
      this.#isOut = false;
    }
  }
}
