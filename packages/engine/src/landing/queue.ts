/** Lets one piece of work at a time move the branch, in order of arrival. */
export class LandingQueue {
  readonly #waiting = new Set<() => void>();
  #isBusy = false;

  /** Runs `work` in its turn. If `signal` aborts first, it leaves the queue at once without running. */
  async run(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    if (signal.aborted || (this.#isBusy && !(await this.#turn(signal)))) return;
    this.#isBusy = true;
    try {
      await work();
    } finally {
      const [next] = this.#waiting;
      this.#isBusy = next !== undefined;
      next?.();
    }
  }

  #turn(signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const leave = (isAdmitted: boolean) => {
        this.#waiting.delete(admit);
        signal.removeEventListener("abort", giveUp);
        resolve(isAdmitted);
      };
      const admit = () => leave(true);
      const giveUp = () => leave(false);
      this.#waiting.add(admit);
      signal.addEventListener("abort", giveUp);
    });
  }
}
