import type { Outcome, WorkReport } from "@aw/evidence";
import { Journal, readJournal } from "@aw/journal";
import type { ProcessRef } from "@aw/subagent";
import type { RunFolder } from "./folder.ts";

/** How far a run has got. It is what recovery needs if the run's owner dies. */
export type RunEvent =
  | { type: "spawned"; log: string; process: ProcessRef }
  | { type: "working"; worktree: string; withheld: readonly string[] }
  | { type: "conversation"; session_id: string }
  | { type: "observed"; work: WorkReport; snapshot: Outcome["snapshot"] };

const FILE = "events.jsonl";

export const readEvents = (folder: RunFolder): RunEvent[] => readJournal<RunEvent>(folder.file(FILE));

/** A run's journal of events. */
export class EventLog {
  readonly #writes: Promise<void>[] = [];

  private constructor(private readonly journal: Journal<RunEvent & { schema: string; at: string }>) {}

  static async open(folder: RunFolder): Promise<EventLog> {
    return new EventLog(await Journal.open(folder.file(FILE), { onRecord: () => undefined }));
  }

  /** Resolves when the event is on the disk. A caller that does not wait hears of a failure on closing. */
  record(event: RunEvent): Promise<void> {
    const write = this.journal.append({ schema: "aw/run-event/v1", at: new Date().toISOString(), ...event });
    this.#writes.push(write);
    void Promise.allSettled([write]);
    return write;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#writes).finally(() => this.journal.close());
  }
}
