import { receiptDigest } from "@aw/evidence";
import { boardRefsOf } from "../protocol.ts";
import { messageOf, pause } from "../trouble.ts";
import type { Flight } from "./flight.ts";
import type { Link } from "./link.ts";

/** How long a run waits before its queue is looked into. */
const SUSPICIOUS_MS = 2000;
/** A backlog is usual, so Temporal is asked about it only once in this many rounds. */
const ROUNDS_PER_LOOK = 3;

export interface TrafficOptions {
  readonly address: string;
  readonly syncMs: number;
  readonly onDelay?: (delay: string) => void;
}

/** Keeps all of a coordinator's runs in step with their workers, with one fetch a round however many there are. */
export class Traffic implements AsyncDisposable {
  readonly #flights = new Set<Flight>();
  readonly #leftovers: string[] = [];
  readonly #over = new AbortController();
  readonly #rounds: Promise<void>;
  #told = new Set<string>();

  constructor(
    private readonly link: Link,
    private readonly options: TrafficOptions,
  ) {
    this.#rounds = this.#go();
  }

  /** Dispose of the result once the run is sealed. Its refs then go from the remote. */
  include(flight: Flight): Disposable {
    this.#flights.add(flight);
    return {
      [Symbol.dispose]: () => {
        this.#flights.delete(flight);
        if (receiptDigest(flight.folder.dir)) this.#leftovers.push(...flight.leftovers);
      },
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#over.abort();
    await this.#rounds;
    await this.#sweep();
  }

  async #go(): Promise<void> {
    let unserved = new Map<string | undefined, string>();
    for (let round = 1; await pause(this.options.syncMs, this.#over.signal); round++) {
      const due = [...this.#flights].filter(({ since }) => Date.now() - since >= this.options.syncMs);
      const [trouble] = await Promise.all([this.#exchange(due), this.#sweep()]);
      if (round % ROUNDS_PER_LOOK === 0) unserved = await this.#unserved(due);
      const delays = new Set<string>();
      for (const flight of due.filter((flight) => this.#flights.has(flight))) {
        const delay = trouble ?? (flight.isTaken ? undefined : unserved.get(flight.queue));
        flight.showDelay(delay);
        if (delay) delays.add(delay);
      }
      for (const delay of delays) if (!this.#told.has(delay)) this.options.onDelay?.(delay);
      this.#told = delays;
    }
  }

  /** Returns what went wrong. The next round tries it all again. */
  async #exchange(flights: readonly Flight[]): Promise<string | undefined> {
    if (flights.length === 0) return undefined;
    try {
      await this.link.depot.fetch(`${boardRefsOf(this.link.board)}/runs/`);
      await Promise.all(flights.map((flight) => flight.exchange()));
      return undefined;
    } catch (error) {
      return `The fleet cannot be reached, and aw keeps trying: ${messageOf(error).split("\n")[0]}`;
    }
  }

  /** By queue: why nobody takes the runs that wait on it. */
  async #unserved(flights: readonly Flight[]): Promise<Map<string | undefined, string>> {
    const { address } = this.options;
    const waiting = flights.filter(({ isTaken, since }) => !isTaken && Date.now() - since >= SUSPICIOUS_MS);
    const delays = new Map<string | undefined, string>();
    for (const [queue, run] of new Map(waiting.map(({ queue, run }) => [queue, run]))) {
      if (queue === undefined) continue;
      const start = `aw worker --temporal ${address} --queue ${queue}`;
      const delay = await this.link.workflows.isServed(queue, run).then(
        (isServed) => (isServed ? undefined : `No worker is polling the queue "${queue}". Start one: ${start}`),
        () => `Temporal does not answer at ${address}, and aw keeps trying.`,
      );
      if (delay) delays.set(queue, delay);
    }
    return delays;
  }

  /** A ref that cannot be deleted harms nothing, so it is tried once. */
  async #sweep(): Promise<void> {
    await Promise.allSettled(this.#leftovers.splice(0).map((ref) => this.link.depot.push({ ref, to: null })));
  }
}
