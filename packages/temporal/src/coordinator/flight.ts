import { RunFolder } from "@aw/runner";
import { Mirror } from "@aw/runner/remote";
import type { Commit } from "@aw/worktree";
import { labelOf, mailRefOf, RESULT, readLetter, runRefOf, writeLetter } from "../protocol.ts";
import type { Link } from "./link.ts";

/** A run that the fleet has, as its coordinator sees it through the remote. */
export class Flight {
  readonly folder: RunFolder;
  readonly mirror: Mirror;
  readonly ref: string;
  readonly since = Date.now();
  /** Whether a worker is known to have it. */
  isTaken = false;
  /** When its worker was last heard of through the remote, by `performance.now`. */
  heardAt = performance.now();
  /** The queue that its order names. */
  queue: string | undefined;
  readonly #arrival = new AbortController();
  /** Aborts when its result is seen, which does not depend on Temporal. */
  readonly arrived: AbortSignal = this.#arrival.signal;
  #applied: string | undefined;
  #mailed: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #isClosing = false;

  constructor(
    private readonly link: Link,
    readonly run: string,
  ) {
    this.folder = new RunFolder(link.host.runsDir, run);
    this.mirror = new Mirror(this.folder.dir);
    this.ref = runRefOf({ board: link.board, run });
  }

  /** After a fetch: mirrors what the worker has told, and sends it what people have said. */
  exchange(): Promise<void> {
    return this.#inTurn(async () => {
      const head = this.#isClosing ? undefined : await this.#head();
      if (head?.message === RESULT) return this.#arrival.abort();
      if (!head) return;
      if (head.id !== this.#applied) await this.#catchUp(head);
      await this.#sendMail();
    });
  }

  /**
   * Returns the commit of the result, or else makes sure that none can come. It does so by deleting the ref if that is
   * still as it was fetched, so a worker that was only slow loses the race or wins it, and never both.
   */
  close(): Promise<string | undefined> {
    this.#isClosing = true;
    return this.#inTurn(async () => {
      const { depot } = this.link;
      for (;;) {
        // A result is the last thing that a ref holds.
        if (!this.arrived.aborted) await depot.fetch(this.ref);
        const head = await this.#head();
        if (!head || head.message === RESULT) return head?.id;
        await this.#catchUp(head);
        // A remote that lets nothing be deleted keeps a late result, which nobody reads once the run is sealed.
        if ((await depot.push({ ref: this.ref, to: null, from: head.id })) !== "stale") return undefined;
      }
    });
  }

  showDelay(delay: string | undefined): void {
    // Once the folder is being sealed, nothing would take the notice away.
    if (!this.#isClosing) this.mirror.showDelay(delay);
  }

  /** The refs that it may have left on the remote. */
  get leftovers(): string[] {
    return [this.ref, ...(this.isTaken ? [mailRefOf({ board: this.link.board, run: this.run })] : [])];
  }

  async #catchUp(head: Commit): Promise<void> {
    const { link, run } = this;
    const { objects } = link.depot.repository;
    const updates: string[] = [];
    let commit: Commit | undefined = head;
    while (commit?.message === labelOf("update") && commit.id !== this.#applied) {
      updates.push(commit.id);
      commit = await objects.readCommit(commit.parents[0] ?? "");
    }
    if (commit && !this.queue) this.queue = (await readLetter(link, { kind: "order", run, commit: commit.id }))?.queue;
    for (const id of updates.reverse()) {
      [this.#applied, this.isTaken] = [id, true];
      const update = await readLetter(link, { kind: "update", run, commit: id });
      if (update) this.heardAt = performance.now();
      for (const incident of update ? await this.mirror.apply(update) : []) {
        const task = this.folder.readContract()?.task ?? null;
        link.host.patrol?.onNews({ type: "incident", run, job: null, task, incident });
      }
    }
  }

  async #sendMail(): Promise<void> {
    const { link, run } = this;
    const mail = this.mirror.outgoing();
    const text = JSON.stringify(mail);
    if (mail.messages.length + mail.decisions.length === 0 || text === this.#mailed) return;
    const commit = await writeLetter(link, { kind: "mail", run }, mail);
    const shipped = await link.depot.push({ ref: mailRefOf({ board: link.board, run }), to: commit });
    if (typeof shipped === "object") throw new Error(`The git remote refused a message: ${shipped.refused}`);
    await link.workflows.announceMail(run);
    this.#mailed = text;
  }

  #head(): Promise<Commit | undefined> {
    return this.link.depot.repository.objects.readCommit(this.ref);
  }

  #inTurn<T>(act: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(act);
    // Its failure is its caller's to hear of, and holds up no later act.
    this.#turn = Promise.allSettled([result]);
    return result;
  }
}
