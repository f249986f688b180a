import { existsSync } from "node:fs";
import { join } from "node:path";
import { foldersIn, RECEIPT_FILE } from "@aw/evidence";
import { readJournal } from "@aw/journal";
import { RunFolder } from "@aw/runner";
import { InputError } from "../input/error.ts";
import { type Home, runsDirOf } from "../store/places.ts";

/** All of a message but its words. */
const METADATA = ["sequence", "message_id", "at", "kind", "actor", "correlation_id", "state"];

export interface Paging {
  readonly cursor?: string;
  readonly limit: number;
}

/** The items after the one whose key is the cursor, of a list in which `isAfter` says which those are. */
function pageOf<T>(
  items: readonly T[],
  { cursor, limit }: Paging,
  keyOf: (item: T) => string,
  isAfter: (item: T, cursor: string) => boolean,
) {
  const rest = cursor === undefined ? items : items.filter((item) => isAfter(item, cursor));
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return { items: rest.slice(0, limit), next_cursor: last === undefined ? null : keyOf(last) };
}

/** A page of a list that only grows at its end. */
export function pageByPosition<T>(items: readonly T[], paging: Paging) {
  if (!/^\d*$/.test(paging.cursor ?? ""))
    throw new InputError("INVALID_ARGUMENT", "The cursor is not one that this tool gave.");
  const page = pageOf(
    [...items.entries()],
    paging,
    ([index]) => String(index),
    ([index], cursor) => index > Number(cursor),
  );
  return { ...page, items: page.items.map(([, item]) => item) };
}

export function folderOfRun(home: Home, run: string): RunFolder {
  const folder = new RunFolder(runsDirOf(home), run);
  if (/^\w[\w.-]*$/.test(run) && existsSync(folder.dir)) return folder;
  throw new InputError("NOT_FOUND", `There is no run "${run}". aw_runs lists them.`);
}

/** Runs, newest first, as their files describe them. It needs no index, and checks no signature. */
export function listRuns(home: Home, paging: Paging) {
  const page = pageOf(
    foldersIn(runsDirOf(home)).reverse(),
    paging,
    (id) => id,
    (id, cursor) => id < cursor,
  );
  return { ...page, items: page.items.map((id) => describeRun(new RunFolder(runsDirOf(home), id), id)) };
}

function describeRun(folder: RunFolder, run: string) {
  try {
    const { board, task, job, ticket, tier, agent, attempt, created_at } = folder.readContract() ?? {};
    const outcome = existsSync(folder.file(RECEIPT_FILE)) ? folder.readOutcome() : undefined;
    const asked = {
      board: board ?? outcome?.board,
      task: task ?? outcome?.task,
      job: job?.id,
      ticket,
      tier,
      agent: agent?.name,
      attempt,
    };
    const ended = { error_code: outcome?.error?.code, ended_at: outcome?.ended_at };
    return { run, state: outcome?.verdict ?? "open", ...asked, started_at: created_at, ...ended };
  } catch {
    // One run that cannot be read must not hide the rest of the page.
    return { run, state: "damaged" };
  }
}

export function listMessages(home: Home, run: string, paging: Paging) {
  const page = pageByPosition(
    readJournal<Record<string, unknown>>(join(folderOfRun(home, run).dir, "messages.jsonl")),
    paging,
  );
  const items = page.items.map((message) => ({
    ...Object.fromEntries(METADATA.map((key) => [key, message[key]])),
    characters: typeof message.content === "string" ? message.content.length : undefined,
  }));
  return { ...page, items };
}
