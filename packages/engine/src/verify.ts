import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Fault,
  isSignedLanding,
  type PublicKey,
  RECEIPT_FILE,
  readPublicKey,
  receiptDigest,
  verify,
} from "@aw/evidence";
import { Repository } from "@aw/worktree";
import { isOpen } from "./plan/plan.ts";
import type { Reading } from "./status/read.ts";
import { type Home, keyFileOf, runsDirOf, tipRefOf } from "./store/places.ts";
import type { RecordOf } from "./store/records.ts";
import { nameOf } from "./store/tasks.ts";

export interface Audit {
  /** Each names a file or a ref. */
  readonly faults: Fault[];
  readonly receipts: number;
  readonly commits: number;
  /** The tasks whose commits no check stands behind. */
  readonly unchecked: string[];
}

function trustedKeys(home: Home): PublicKey[] {
  return existsSync(keyFileOf(home)) ? [readPublicKey(readFileSync(keyFileOf(home)))] : [];
}

/** Checks one run's folder against this machine's key. */
export async function verifyRun(home: Home, dir: string): Promise<Audit> {
  const { faults } = await inspect(dir, trustedKeys(home));
  return { faults, receipts: 1, commits: 0, unchecked: [] };
}

async function inspect(dir: string, trusted: readonly PublicKey[], expected?: string) {
  const { faults, statement } = await verify(dir, trusted);
  if (statement && expected && receiptDigest(dir) !== expected) {
    faults.push({ file: RECEIPT_FILE, problem: "is not the receipt that the board recorded" });
  }
  return { faults: faults.map(({ file, problem }) => ({ file: join(dir, file), problem })), statement };
}

/** Checks every receipt of a board, and that each commit from its base to its tip is the one that was signed for. */
export async function verifyBoard({
  project,
  places,
  progress,
  history,
  plan,
  tasks,
  isEngineAlive,
}: Reading): Promise<Audit> {
  const trusted = trustedKeys(project);
  const landings = [...progress.landings.values()];
  const receipts = new Map<string, string>();
  for (const { run, sealed } of progress.attempts.values()) if (sealed) receipts.set(run, sealed.receipt);
  for (const { landing } of landings) {
    receipts.set(landing.run, landing.receipt_sha256);
    if (landing.recheck) receipts.set(landing.recheck.id, landing.recheck.receipt_sha256);
  }
  const faults: Fault[] = [];
  for (const [id, digest] of receipts)
    faults.push(...(await inspect(join(runsDirOf(project), id), trusted, digest)).faults);

  await using repository = await Repository.open(project.location, { env: project.env, scratch: places.scratch });
  let parent = progress.base;
  for (const record of landings) {
    const problem = await problemWithLanding(record, parent, repository, trusted);
    if (problem) faults.push({ file: places.ledger, problem: `the landing of "${record.task}" ${problem}` });
    parent = record.landing.commit ?? parent;
  }
  for (const task of tasks.list({ status: "completed" })) {
    const wasImported = isOpen(plan.source) && progress.attemptsOf(nameOf(task)).length === 0;
    if (!task.worker || wasImported) continue;
    if (progress.landings.has(task.id) || progress.displaced.has(task.id)) continue;
    faults.push({ file: places.ledger, problem: `has no landing for the completed task "${nameOf(task)}"` });
  }

  // A crash can leave the refs a step behind, and a branch that is checked out stays where it was left.
  const isSettled = history.engine?.ended !== undefined;
  const expected: [string, ReadonlySet<string>][] = [
    [tipRefOf(progress.opened.board), isSettled ? new Set([progress.tip]) : history.branchCommits],
    [`refs/heads/${places.branch}`, history.branchCommits],
  ];
  for (const [ref, commits] of isEngineAlive ? [] : expected) {
    const commit = await repository.objects.readCommit(ref);
    if (commit && !commits.has(commit.id))
      faults.push({ file: ref, problem: `is at ${commit.id}, and not where this board left it` });
  }

  const commits = landings.filter(({ landing }) => landing.commit);
  const unchecked = commits.filter(({ landing }) => landing.checks.length === 0).map(({ task }) => task);
  return { faults, receipts: receipts.size, commits: commits.length, unchecked };
}

async function problemWithLanding(
  { landing, signature }: RecordOf<"landed">,
  parent: string,
  repository: Repository,
  trusted: readonly PublicKey[],
): Promise<string | undefined> {
  if (!isSignedLanding(landing, signature, trusted)) return "has no valid signature from a trusted key";
  if (landing.parent !== parent) return "does not follow the landing before it";
  if (!landing.commit) return undefined;
  const commit = await repository.objects.readCommit(landing.commit);
  if (!commit) return `names commit ${landing.commit}, which the repository lacks`;
  return commit.tree === landing.tree && commit.parents.join() === parent ? undefined : "does not match its commit";
}
