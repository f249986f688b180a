import type { Fault, PublicKey } from "@aw/evidence";
import { commitsBeyond, type Repository, rawCommits } from "@aw/worktree";
import { isOpen } from "../plan/plan.ts";
import { isSeparate } from "../stacks/branches.ts";
import { strayBranches } from "../stacks/strays.ts";
import { type Reading, readBoard } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { blameDamage } from "../store/damage.ts";
import { tipRefOf } from "../store/places.ts";
import { nameOf, specOf } from "../store/tasks.ts";
import type { Audit } from "./audit.ts";
import { type VerifiedBoard, verifyRecords } from "./records.ts";
import { auditorOf } from "./run.ts";
import { withTeams } from "./teams.ts";

/** Whether its last engine sealed it and ended. */
export const isAtRest = ({ history, isEngineAlive }: Reading): boolean =>
  !isEngineAlive && history.engine?.ended !== undefined;

/** Checks a board's receipts, dispositions, commits and branch, against `keys` or else those that this machine trusts. */
export async function verifyBoard(reading: Reading, keys?: readonly PublicKey[]): Promise<Audit> {
  await using repository = await openRepository(reading);
  return (await examineBoard(reading, repository, keys)).audit;
}

/** {@link verifyBoard}, with all that it read. */
export const examineBoard = (
  reading: Reading,
  repository: Repository,
  keys?: readonly PublicKey[],
): Promise<VerifiedBoard> => examine(reading, repository, keys).catch((error) => blameDamage(reading.places, error));

async function examine(reading: Reading, repository: Repository, keys?: readonly PublicKey[]): Promise<VerifiedBoard> {
  const { project, places, progress, tasks } = reading;
  const verified = await verifyRecords(auditorOf(project, keys), {
    places,
    progress,
    tasks,
    isAtRest: isAtRest(reading),
    readCommits: (ids) => rawCommits(repository, ids),
  });
  const faults = [...verified.audit.faults, ...unlanded(reading), ...(await strayRefs(reading, repository))];
  return withTeams({ ...verified, audit: { ...verified.audit, faults } }, reading, async (board) => {
    const team = readBoard(project, board);
    return team && examineBoard(team, repository, keys);
  });
}

function unlanded({ tasks, plan, progress, places }: Reading): Fault[] {
  return tasks.list({ status: "completed" }).flatMap((task) => {
    const wasImported = isOpen(plan.source) && progress.attemptsOf(nameOf(task)).length === 0;
    if (!task.worker || wasImported || specOf(task).trial) return [];
    if (progress.landings.has(task.id) || progress.displaced.has(task.id)) return [];
    return { file: places.ledger, problem: `has no landing for the completed task "${nameOf(task)}"` };
  });
}

async function strayRefs(reading: Reading, repository: Repository): Promise<Fault[]> {
  const { places, progress, history, isEngineAlive } = reading;
  if (isEngineAlive || !progress.tip) return [];
  // A crash can leave the refs a step behind, and a branch that is checked out stays where it was left.
  const expected: [string, ReadonlySet<string>][] = [
    [tipRefOf(progress.opened.board), history.engine?.ended ? new Set([progress.tip]) : history.branchCommits],
  ];
  if (!isSeparate(progress)) expected.push([`refs/heads/${places.branch}`, history.branchCommits]);
  else {
    const moved = (await strayBranches(reading)).filter(({ isForeign }) => isForeign);
    for (const { name } of moved) expected.push([`refs/heads/${name}`, history.landedCommits]);
  }
  const faults: Fault[] = [];
  for (const [file, ours] of expected) {
    const commit = await repository.objects.readCommit(file);
    if (!commit || ours.has(commit.id)) continue;
    faults.push({ file, problem: `is at ${commit.id}, and not where this board left it` });
    for (const id of await commitsBeyond(repository, commit.id, [progress.tip, ...ours])) {
      faults.push({ file, problem: `has commit ${id}, of which the board has no record` });
    }
  }
  return faults;
}
