import { existsSync } from "node:fs";
import { join } from "node:path";
import { isSignedLanding, type Landing, RECEIPT_FILE, type Store } from "@aw/evidence";
import { type Commit, parseCommit } from "@aw/worktree";
import { isAccountedFor, joinsInUse } from "../stacks/ancestry.ts";
import { isSeparate } from "../stacks/branches.ts";
import type { Progress } from "../store/progress.ts";
import { type Audit, auditOf } from "./audit.ts";
import { type Journals, verifyBoardReceipt } from "./board-receipt.ts";
import { type Auditor, type VerifiedRun, verifyRun } from "./run.ts";
import { tasksWithLostRuns } from "./tasks.ts";

type RawCommits = ReadonlyMap<string, Buffer>;

/** A board's evidence, in a state folder or from an archive. */
export interface BoardRecords extends Journals {
  readonly isAtRest: boolean;
  /** As git stores them, without those that are missing. */
  readCommits(ids: readonly string[]): Promise<RawCommits>;
}

export interface VerifiedBoard {
  readonly audit: Audit;
  readonly runs: ReadonlyMap<string, VerifiedRun>;
  readonly commits: RawCommits;
  /** Of the board's own receipt. */
  readonly sha256?: string;
}

/** By run: the digest that the board recorded for its receipt. It records none for checks that led to no landing. */
function receiptsOf({ attempts, landings, rechecks, suites }: Progress, store: Store): Map<string, string | undefined> {
  const receipts = new Map<string, string | undefined>();
  for (const attempt of attempts.values()) {
    if (attempt.sealed) receipts.set(attempt.run, attempt.sealed.receipt);
    // One that a crash cut short is never sealed.
    for (const id of attempt.rechecks) if (existsSync(join(store.runs, id, RECEIPT_FILE))) receipts.set(id, undefined);
  }
  for (const id of suites.folders.keys())
    if (existsSync(join(store.runs, id, RECEIPT_FILE))) receipts.set(id, undefined);
  for (const { inspection, receipt } of suites.inspections) receipts.set(inspection, receipt);
  for (const [id, digest] of rechecks) receipts.set(id, digest);
  for (const { landing } of landings.values()) receipts.set(landing.run, landing.receipt_sha256);
  return receipts;
}

/** Every commit that a board made and still stands on. */
const commitsOf = (progress: Progress): string[] => [
  ...[...progress.landings.values()].flatMap(({ landing }) => landing.commit ?? []),
  ...joinsInUse(progress).map(({ commit }) => commit),
];

/** Checks every receipt of a board, and that each commit from its base to its tip is the one that was checked. */
export async function verifyRecords(auditor: Auditor, records: BoardRecords): Promise<VerifiedBoard> {
  const { places, progress, isAtRest } = records;
  const own = verifyBoardReceipt(records, auditor.trusted, isAtRest);
  const landings = [...progress.landings.values()];
  // Git and the thread pool do the first two while this thread checks the runs.
  const [stored, areSigned, runs] = await Promise.all([
    records.readCommits(commitsOf(progress)),
    Promise.all(landings.map(({ landing, signature }) => isSignedLanding(landing, signature, auditor.trusted))),
    verifyRunsOf(progress, auditor),
  ]);
  const audit = auditOf([...runs.values()]);
  const lost = tasksWithLostRuns(records.tasks, progress).map((name) => ({
    file: places.ledger,
    problem: `lacks a run of "${name}" that the task log tells of`,
  }));
  const faults = [...own.faults, ...lost, ...audit.faults];
  for (const { inspection, tree, error } of progress.suites.inspections) {
    const outcome = runs.get(inspection)?.outcome;
    if (!error && outcome && (outcome.verdict !== "passed" || outcome.snapshot?.tree !== tree))
      faults.push({ file: places.ledger, problem: `says that checks passed on ${tree}, which ${inspection} does not` });
  }

  // What a landing may be built on: the last before it, or on a branch of its own, any before it.
  const parents = new Set([progress.base]);
  for (const [index, record] of landings.entries()) {
    const problem =
      problemWithRecord(areSigned[index], isAccountedFor(record.landing.parent, parents, progress)) ??
      problemWithCommit({ ...record.landing, parents: [record.landing.parent] }, stored) ??
      problemWithChecks(record.landing, runs);
    if (problem) faults.push({ file: places.ledger, problem: `has a landing of "${record.task}" that ${problem}` });
    if (record.landing.commit && !isSeparate(progress)) parents.clear();
    if (record.landing.commit) parents.add(record.landing.commit);
  }
  const joins = joinsInUse(progress);
  for (const join of joins) {
    const problem = problemWithCommit(join, stored) ?? problemWithChecks({ ...join, run: "" }, runs);
    if (problem) faults.push({ file: places.ledger, problem: `has a merge under "${join.task}" that ${problem}` });
  }
  const commits = [...landings.flatMap(({ task, landing }) => (landing.commit ? { task, ...landing } : [])), ...joins];
  const unchecked = [...new Set(commits.filter(({ checks }) => checks.length === 0).map(({ task }) => task))];
  return {
    audit: { ...audit, faults, commits: commits.length, unchecked, unsealed: !isAtRest },
    runs,
    commits: stored,
    sha256: own.sha256,
  };
}

async function verifyRunsOf(progress: Progress, auditor: Auditor): Promise<Map<string, VerifiedRun>> {
  const runs = new Map<string, VerifiedRun>();
  for (const [id, digest] of receiptsOf(progress, auditor.store))
    runs.set(id, await verifyRun(auditor, join(auditor.store.runs, id), digest));
  return runs;
}

function problemWithRecord(isSigned: boolean | undefined, follows: boolean) {
  if (!isSigned) return "has no valid signature from a trusted key";
  return follows ? undefined : "does not follow the landing before it";
}

function problemWithCommit(
  { commit: id, tree, parents }: Pick<Landing, "commit" | "tree"> & Pick<Commit, "parents">,
  stored: RawCommits,
) {
  if (!id) return undefined;
  const raw = stored.get(id);
  const commit = raw && parseCommit(id, raw);
  if (!commit) return `names commit ${id}, which is missing`;
  return commit.tree === tree && commit.parents.join() === parents.join()
    ? undefined
    : `does not match its commit, ${id}`;
}

function problemWithChecks(
  { commit, tree, checks, recheck, run }: Pick<Landing, "commit" | "tree" | "checks" | "recheck" | "run">,
  runs: VerifiedBoard["runs"],
) {
  const outcome = runs.get(recheck?.id ?? run)?.outcome;
  // With no outcome, the run has a fault of its own.
  if (!commit || checks.length === 0 || !outcome) return undefined;
  return outcome.verdict === "passed" && outcome.snapshot?.tree === tree
    ? undefined
    : `has a tree, in ${commit}, that did not pass its checks`;
}
