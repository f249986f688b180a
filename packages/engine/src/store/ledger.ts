import { Journal } from "@aw/journal";
import { History } from "./history.ts";
import { type Entry, type LedgerRecord, recordOf } from "./records.ts";

type Listener = (record: LedgerRecord) => void;

/** A board's journal of runs, landings and requests. The tasks themselves are in the board's own log. */
export class Ledger {
  private constructor(
    private readonly journal: Journal<LedgerRecord>,
    readonly history: History,
    private readonly listeners: Set<Listener>,
  ) {}

  /** `listener` hears of every record, those already there included. */
  static async open(path: string, listener?: Listener): Promise<Ledger> {
    const [history, listeners] = [new History(), new Set(listener ? [listener] : [])];
    const onRecord = (record: LedgerRecord) => {
      history.apply(record);
      for (const listener of listeners) listener(record);
    };
    return new Ledger(await Journal.open(path, { onRecord }), history, listeners);
  }

  /** All or nothing. Resolves once the entries are durable and in the history. */
  async append(entries: Entry | readonly Entry[]): Promise<void> {
    const at = new Date().toISOString();
    const records = [entries].flat().map((entry) => recordOf(entry, at));
    if (records.length > 0) await this.journal.append(...records);
  }

  /** Tells `listener` of each new record, whichever process wrote it. */
  listen(listener: Listener): Disposable {
    this.listeners.add(listener);
    return { [Symbol.dispose]: () => void this.listeners.delete(listener) };
  }

  refresh(): Promise<void> {
    return this.journal.refresh();
  }

  /** Picks up other processes' records as they come. */
  follow(onError: (error: Error) => void): Disposable {
    return { [Symbol.dispose]: this.journal.follow(onError) };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.journal.close();
  }
}
