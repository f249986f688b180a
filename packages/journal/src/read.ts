import { fstatSync } from "node:fs";
import { withExisting } from "./disk.ts";
import { type JournalOptions, Replay } from "./replay.ts";

/**
 * Feeds a journal's records to `onRecord` without keeping them. It takes no lock and writes nothing, so it may see an
 * append that is whole but still being synced. A missing file has no records, and a torn tail is ignored.
 *
 * @throws {JournalError} `JOURNAL_DAMAGED`, with the line.
 */
export function replayJournal<R>(path: string, options: JournalOptions<R>): void {
  withExisting(path, (fd) => {
    const replay = new Replay(path, options);
    replay.restore(fd);
    replay.catchUp(fd, fstatSync(fd).size);
  });
}

/** A journal's records, read as {@link replayJournal} reads them. */
export function readJournal<R>(path: string): R[] {
  const records: R[] = [];
  replayJournal<R>(path, { onRecord: (record) => records.push(record) });
  return records;
}
