import { filesOf, RECEIPT_FILE, type SigningKey } from "@aw/evidence";
import type { RunFolder, SealedRun } from "@aw/runner";
import { Feed } from "@aw/runner/remote";
import type { Depot, Shipped } from "@aw/worktree";
import { RESULT, runRefOf, type Ticket, writeLetter } from "../protocol.ts";
import { pause, persist } from "../trouble.ts";

/** How long a worker holds on to what the remote is not there to take. */
const PATIENCE_MS = 15 * 60_000;

/** The fewest updates in the time after which a worker counts as lost. They speak for it when Temporal does not. */
const SIGNS_OF_LIFE = 3;

/** A worker's end of a run's ref. */
export class Uplink {
  readonly #givenUp = new AbortController();
  /** Aborts once the coordinator has taken the ref away: nobody wants the run any more. */
  readonly givenUp: AbortSignal = this.#givenUp.signal;
  #head: string;

  constructor(
    private readonly post: { depot: Depot; key: SigningKey },
    private readonly ticket: Ticket,
    private readonly folder: RunFolder,
  ) {
    this.#head = ticket.order;
  }

  /** Tells of the run's progress until `over` aborts. A run that is over within half an interval tells nothing. */
  async relay(intervalMs: number, over: AbortSignal): Promise<void> {
    const feed = new Feed(this.folder.dir);
    await pause(intervalMs / 2, over);
    // By the clock, so that the updates of all of a worker's runs share a push.
    const period = () => Math.floor((Date.now() * SIGNS_OF_LIFE) / this.ticket.lostAfterMs);
    let toldIn = period();
    while (await pause(intervalMs - (Date.now() % intervalMs), over)) {
      const update = feed.next(period() !== toldIn);
      if (!update) continue;
      toldIn = period();
      const letter = { kind: "update", run: this.ticket.run, parents: [this.#head] } as const;
      if ((await this.#advance(await writeLetter(this.post, letter, update))) !== "done") return;
    }
  }

  async deliver({ outcome }: SealedRun): Promise<Shipped> {
    const names = [...filesOf(this.folder.dir), RECEIPT_FILE];
    const files = Object.fromEntries(names.map((name) => [name, { path: this.folder.file(name) }]));
    const parents = [outcome.snapshot?.commit ?? this.ticket.order];
    return await this.#advance(await this.post.depot.parcels.pack({ label: RESULT, files, parents }));
  }

  async #advance(commit: string): Promise<Shipped> {
    const shipment = { ref: runRefOf(this.ticket), to: commit, from: this.#head };
    // A push whose answer was lost counts as done when it is repeated.
    const shipped = await persist(() => this.post.depot.push(shipment), AbortSignal.timeout(PATIENCE_MS));
    if (shipped === "done") this.#head = commit;
    if (shipped === "stale") this.#givenUp.abort();
    return shipped;
  }
}
