/** Serves requests one batch at a time. Those that come while a batch is under way make up the next. */
export class Batches<Request, Reply> {
  #turn: Promise<unknown> = Promise.resolve();
  #next: { requests: Request[]; reply: Promise<Reply> } | undefined;

  constructor(private readonly serve: (requests: Request[]) => Promise<Reply>) {}

  /** Resolves with the reply to the batch that took `request`. That batch starts after this call. */
  ask(request: Request): Promise<Reply> {
    if (!this.#next) {
      const requests: Request[] = [];
      const reply = this.#turn.then(() => {
        this.#next = undefined;
        return this.serve(requests);
      });
      this.#next = { requests, reply };
      // A batch's failure is its askers' to hear of, and holds up no later one.
      this.#turn = Promise.allSettled([reply]);
    }
    this.#next.requests.push(request);
    return this.#next.reply;
  }

  async idle(): Promise<void> {
    await this.#turn;
  }
}
