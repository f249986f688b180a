import { rmSync } from "node:fs";
import { join } from "node:path";
import { foldersIn } from "@aw/evidence/store";
import { orphanMarkOf } from "../jobs/orphans.ts";
import { allJobs, conversationOf, conversationsDirOf, type Job, jobFilesOf } from "../jobs/records.ts";
import type { Home } from "../store/places.ts";
import { setPin } from "./pins.ts";
import { pathsOfRun } from "./run-paths.ts";
import type { Sweep } from "./sweep.ts";

/** Removes a job whose lock is held, and its runs. Without its journal it is no job, so that goes first. */
export function discardJob(home: Home, { id, runs }: Job, sweep: Sweep): void {
  const { journal, dir } = jobFilesOf(home, id);
  sweep.remove({ kind: "job", name: id }, [journal, ...runs.flatMap((run) => pathsOfRun(home, run)), dir]);
  if (sweep.dryRun) return;
  setPin(home, id, false);
  for (const run of runs) rmSync(orphanMarkOf(home, id, run), { recursive: true, force: true });
}

/** Removes the conversations that no job is left to continue. */
export function discardConversations(home: Home, sweep: Sweep): void {
  // Listed first: a job is on record before its conversation exists.
  const stored = foldersIn(conversationsDirOf(home));
  if (stored.length === 0) return;
  const gone = new Set(sweep.removed.map(({ name }) => name));
  const needed = new Set(allJobs(home).flatMap((job) => (gone.has(job.id) ? [] : conversationOf(job))));
  for (const name of stored.filter((name) => !needed.has(name))) {
    sweep.remove({ kind: "conversation", name }, [join(conversationsDirOf(home), name)]);
  }
}
