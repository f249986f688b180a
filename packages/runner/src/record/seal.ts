import { appendFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { beginSealing, noteChange, type Outcome, RUN_PREDICATE, type RunError, seal, storeAt } from "@aw/evidence";
import type { Host, SealedRun } from "../request.ts";
import type { RunFolder } from "./folder.ts";

/** What is known of a run when it ends. */
export type Findings = Pick<Outcome, "verdict" | "error" | "work" | "snapshot" | "checks" | "completion"> &
  Partial<Pick<Outcome, "ended_at">>;

export const NOTHING_FOUND = { error: null, work: null, snapshot: null, checks: [] } satisfies Partial<Findings>;

// These fail whatever the processes did afterwards.
const JUDGED = ["NESTED_REPOSITORY", "SCOPE_VIOLATION", "NO_CHANGES", "COMPLETION_INVALID", "TASK_UNFINISHED"];

/** A process that fails as the run is being stopped says nothing about the task. */
export function verdictOn(error: RunError | null, signal: AbortSignal): Outcome["verdict"] {
  if (!error) return "passed";
  const wasCutShort = (signal.aborted && !JUDGED.includes(error.code)) || error.code === "RESUME_FAILED";
  return wasCutShort ? "interrupted" : "failed";
}

/** Writes the outcome and signs the run's folder, once `ready` resolves. From then on, the run is finished. */
export async function sealRun(
  { key }: Pick<Host, "key">,
  folder: RunFolder,
  identity: Pick<Outcome, "run" | "board" | "task" | "base">,
  findings: Findings,
  ready?: Promise<void>,
): Promise<SealedRun> {
  const ended_at = findings.ended_at ?? new Date().toISOString();
  const outcome: Outcome = { schema: "aw/outcome/v1", ...identity, ...findings, ended_at };
  using _sealing = beginSealing(folder.dir);
  folder.writeOutcome(outcome);
  if (!outcome.snapshot) appendFileSync(folder.file("patch.diff"), "");
  const id = basename(folder.dir);
  // The answer may hold anything that the task read, so it stays in the files.
  const predicate = {
    ...outcome,
    // It differs from `run` for a recheck. Without it, one sealed folder could stand in for another.
    id,
    work: outcome.work && { ...outcome.work, answer: undefined, result: undefined },
    error: outcome.error?.code ?? null,
  };
  const receiptSha256 = await seal(folder.dir, { predicateType: RUN_PREDICATE, predicate }, key, ready);
  noteChange(storeAt(dirname(dirname(folder.dir))), { kind: "run", id });
  return { outcome, receiptSha256 };
}
