import type { AgentEvent } from "./activity.ts";
import type { Transcript } from "./transcript.ts";

/** How long an agent that should be finishing may stay. */
const GRACE_MS = 3000;

/** Ends a run that has finished and stays, or that the transcript says must not go on. */
export class Stopper {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #transcript: Transcript;
  #grace: NodeJS.Timeout | undefined;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  /** Call after the transcript has taken `event`. */
  consider(event: AgentEvent) {
    const { halt, report } = this.#transcript;
    const goesOn = event.type === "tool" || event.type === "retry" || (event.type === "tokens" && event.continues);
    if (halt && goesOn) this.#controller.abort();
    // A turn that passes a cap may be the last, and its answer is already paid for.
    else if (halt || report) this.#grace ??= setTimeout(() => this.#controller.abort(), GRACE_MS).unref();
    else this.dispose();
  }

  dispose() {
    clearTimeout(this.#grace);
    this.#grace = undefined;
  }
}
