import { join } from "node:path";
import { foldersIn } from "@aw/evidence/store";
import { Journal, readJournal } from "@aw/journal";
import type { Oversight } from "@aw/runner";
import { InputError } from "../input/error.ts";
import { mayMention } from "../store/mention.ts";
import type { Home } from "../store/places.ts";

/** What a job is to do, but for its prompt. Agents and providers go by name, so nothing of a key is in it. */
export interface JobSpec extends Oversight {
  readonly cwd: string;
  readonly agent?: string;
  readonly provider?: string;
  /** The program to run: a command agent, or with `agent` the one in place of its own. */
  readonly argv?: string[];
  /** Only for a launched run, whose folder is a checkout and whose evidence holds a patch. */
  readonly launch?: { readonly interactive: boolean; readonly allow_dirty: boolean };
  /** Keys of an `[agents.NAME]` table, unchecked, in place of the agent's own. */
  readonly overrides: Readonly<Record<string, unknown>>;
  /** A JSON file of MCP servers. It is read for each attempt, since its variables may be secret. */
  readonly mcp_file?: string;
  readonly schema?: Record<string, unknown>;
  readonly timeout_ms: number;
  readonly max_turns?: number;
  readonly max_budget_usd?: number;
  readonly max_tokens?: number;
  readonly probe: boolean;
  readonly persist_io: boolean;
  /** The conversation that it continues, and the job that began it. */
  readonly resume?: { readonly session_id: string; readonly job: string };
}

/** What jobs are grouped and found by. */
export interface JobTags {
  readonly lead_session_id: string | null;
  readonly group: string | null;
  readonly phase: string | null;
  readonly label: string | null;
}

type Entry =
  | { type: "opened"; spec: JobSpec; tags: JobTags }
  | { type: "started"; run: string; pid: number }
  | { type: "restart"; run: string }
  | { type: "stop"; run: string; hold: boolean };

const JOB_SCHEMA = "aw/job/v1";
const JOURNAL = "journal.jsonl";

type JobRecord = Entry & { schema: string; at: string };

/** A job's journal, folded. How each attempt ended is in its run's folder. */
export interface Job {
  readonly id: string;
  readonly spec: JobSpec;
  readonly tags: JobTags;
  /** Its attempts, oldest first. */
  readonly runs: readonly string[];
  /** The latest of them. */
  readonly run: string;
  readonly openedAt: string;
  readonly startedAt: string;
  readonly pid: number;
  /** What was asked of the latest attempt. A stop overrides a hold, whichever came first. */
  readonly asked: "stop" | "hold" | null;
  /** The attempts in place of which a supervisor started another. */
  readonly restarts: readonly string[];
}

export const jobsDirOf = ({ stateDir }: Home) => join(stateDir, "jobs");

export const conversationsDirOf = ({ stateDir }: Home) => join(stateDir, "conversations");

/** The folder of a job's conversation is named for the job that began it. */
export const conversationOf = ({ id, spec }: Pick<Job, "id" | "spec">) => spec.resume?.job ?? id;

/** What a job has besides its runs, whose folders take no writes once they are sealed. */
export function jobFilesOf(home: Home, id: string) {
  const dir = join(jobsDirOf(home), id);
  return {
    dir,
    journal: join(dir, JOURNAL),
    lock: join(dir, "owner.lock"),
    log: join(dir, "owner.log"),
    scratch: join(dir, "scratch"),
  };
}

export const isId = (text: string) => /^\d{6}-\d{6}-[0-9a-z]{8}$/.test(text);

/** Undefined if it has not started, or has been removed. */
export function readJob(home: Home, id: string): Job | undefined {
  const records = readJournal<JobRecord>(jobFilesOf(home, id).journal);
  const unknown = records.find(({ schema }) => schema !== JOB_SCHEMA);
  if (unknown) {
    throw new InputError(
      "HISTORY_MISSING",
      `The job ${id} has a record of the unknown form ${JSON.stringify(unknown.schema)}. Upgrade aw.`,
    );
  }
  const [opened] = records;
  const starts = records.filter((record) => record.type === "started");
  const latest = starts.at(-1);
  if (opened?.type !== "opened" || !latest) return undefined;
  const stops = records.filter((record) => record.type === "stop").filter(({ run }) => run === latest.run);
  const asked = stops.length === 0 ? null : stops.every(({ hold }) => hold) ? "hold" : "stop";
  const { run, at: startedAt, pid } = latest;
  return {
    id,
    spec: opened.spec,
    tags: opened.tags,
    openedAt: opened.at,
    runs: starts.map(({ run }) => run),
    run,
    startedAt,
    pid,
    asked,
    restarts: records.flatMap((record) => (record.type === "restart" ? record.run : [])),
  };
}

/** Every job, oldest first. With `mentioning`, a journal that lacks that string is not parsed, and is left out. */
export function allJobs(home: Home, { mentioning }: { mentioning?: string } = {}): Job[] {
  const dir = jobsDirOf(home);
  return foldersIn(dir)
    .filter((id) => mentioning === undefined || mayMention(`${dir}/${id}/${JOURNAL}`, mentioning))
    .flatMap((id) => readJob(home, id) ?? [])
    .sort((a, b) => Date.parse(a.openedAt) - Date.parse(b.openedAt));
}

/** Opens a job's journal to add to it. `onRecord` hears of every record, those already there included. */
export async function openJobJournal(home: Home, id: string, onRecord: (record: JobRecord) => void = () => undefined) {
  const journal = await Journal.open<JobRecord>(jobFilesOf(home, id).journal, { onRecord });
  return {
    append: (...entries: Entry[]) =>
      journal.append(...entries.map((entry) => ({ schema: JOB_SCHEMA, at: new Date().toISOString(), ...entry }))),
    follow: (onError: (error: Error) => void) => ({ [Symbol.dispose]: journal.follow(onError) }),
    [Symbol.asyncDispose]: () => journal.close(),
  };
}
