import type { Grant } from "../decide/admit.ts";

/** Why a job's signal aborts: the whole board is stopping, or a person stopped this one task. */
export type StopReason = "interrupt" | "stop-task";

export interface JobKind {
  takesSlot?: boolean;
  /** What its agent holds. The job gives it up when the run is sealed. */
  grant?: Grant | null;
  /** No task starts while it lasts. */
  holdsDispatch?: boolean;
}

interface Job {
  readonly kind: JobKind;
  readonly controller: AbortController;
  readonly done: Promise<void>;
}

/** The engine's work in progress: at most one job for each task or request. An exception in one stops them all. */
export class Jobs {
  readonly #live = new Map<string, Job>();
  #wake: (() => void) | undefined;
  readonly #watchers: ((live: readonly JobKind[]) => void)[] = [];
  #isStopping = false;
  #fault: { error: unknown } | undefined;

  /** Called when a slot or a share of the budget may have come free. */
  onRelease = () => this.wake();

  get isStopping(): boolean {
    return this.#isStopping;
  }

  get live(): readonly JobKind[] {
    return [...this.#live.values()].map(({ kind }) => kind);
  }

  has(key: string): boolean {
    return this.#live.has(key);
  }

  /** Resolves when the job has ended, however it did. */
  start(key: string, kind: JobKind, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    if (this.#isStopping) controller.abort("interrupt");
    const done = work(controller.signal)
      .catch((error) => this.fail(error))
      .finally(() => {
        this.#live.delete(key);
        this.onRelease();
      });
    this.#live.set(key, { kind, controller, done });
    return done;
  }

  /** Runs `work` as a job, and gives what it throws to the caller and not to the engine. */
  async perform(key: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    let result: Promise<void> | undefined;
    await this.start(key, {}, async (signal) => {
      result = work(signal);
      // Its failure is thrown below, outside the job.
      await Promise.allSettled([result]);
    });
    await result;
  }

  /** Lets another task have the job's slot. */
  freeSlot(key: string): void {
    const job = this.#live.get(key);
    if (job) job.kind.takesSlot = false;
    this.onRelease();
  }

  async stop(key: string, reason: StopReason): Promise<void> {
    this.#live.get(key)?.controller.abort(reason);
    await this.ended(key);
  }

  async ended(key: string): Promise<void> {
    await this.#live.get(key)?.done;
  }

  stopAll(): void {
    this.#isStopping = true;
    for (const { controller } of this.#live.values()) controller.abort("interrupt");
    this.wake();
  }

  fail(error: unknown): void {
    this.#fault ??= { error };
    this.stopAll();
  }

  /** Has `drain` look again at what can start. */
  wake(): void {
    this.#wake?.();
  }

  /** Resolves after the next step of `drain`, with the jobs that it left alive. */
  nextStep(): Promise<readonly JobKind[]> {
    return new Promise((resolve) => this.#watchers.push(resolve));
  }

  /** Calls `step` now and after every change, until it leaves no job alive. Then throws the first exception. */
  async drain(step: () => void): Promise<void> {
    for (;;) {
      try {
        step();
      } catch (error) {
        this.fail(error);
      }
      for (const tell of this.#watchers.splice(0)) tell(this.live);
      if (this.#live.size === 0) break;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    if (this.#fault) throw this.#fault.error;
  }
}
