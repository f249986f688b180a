import { Journal, type JournalOptions, replayJournal, type Transaction } from "@aw/journal";
import { Graph, SNAPSHOT_FORMAT } from "./graph.ts";
import { type BoardLocation, logPath } from "./location.ts";
import type { BoardEvent } from "./observers.ts";
import { applyRecord, type BoardRecord } from "./record.ts";

/** A graph, and the log that it follows. */
export interface Session<P> {
  graph: Graph<P>;
  log: Pick<Journal<BoardRecord<P>>, "transact" | "refresh" | "follow" | "close">;
}

type Announce<P> = (events: BoardEvent<P>[]) => void;

/** `announce` hears of what other processes commit from now on, not of the history. */
export async function openSession<P>(location: BoardLocation, announce: Announce<P>): Promise<Session<P>> {
  const graph = new Graph<P>();
  let isOpen = false;
  const log = await Journal.open(
    logPath(location),
    feeding(graph, (events) => isOpen && announce(events)),
  );
  isOpen = true;
  return { graph, log };
}

export function readGraph<P>(location: BoardLocation): Graph<P> {
  const graph = new Graph<P>();
  replayJournal(logPath(location), feeding(graph));
  return graph;
}

export function memorySession<P>(): Session<P> {
  // Deferred as a journal's are, so that a mutation never starts inside another.
  const transact = (begin: () => Transaction<unknown>) => Promise.resolve().then(() => begin().commit());
  const settled = () => Promise.resolve();
  return { graph: new Graph(), log: { transact, refresh: settled, close: settled, follow: () => () => undefined } };
}

function feeding<P>(graph: Graph<P>, announce?: Announce<P>): JournalOptions<BoardRecord<P>> {
  return {
    onRecord(record) {
      const events = applyRecord(graph, record);
      announce?.(events);
    },
    snapshots: { format: SNAPSHOT_FORMAT, save: () => graph.save(), restore: (state) => graph.restore(state) },
  };
}
