import type { Fault } from "@aw/evidence";
import { deliveredReceipt } from "../store/delegation.ts";
import type { Journals } from "./board-receipt.ts";
import type { VerifiedBoard } from "./records.ts";

/** Verifies one team's board. Undefined if it has no journals. */
export type TeamVerifier = (board: string) => Promise<VerifiedBoard | undefined>;

/** Adds to a root's audit those of its teams, each of which must be the board whose receipt the root recorded. */
export async function withTeams(
  root: VerifiedBoard,
  journals: Journals,
  verifyTeam: TeamVerifier,
): Promise<VerifiedBoard> {
  const { places, progress, tasks } = journals;
  let { audit } = root;
  const [runs, commits] = [new Map(root.runs), new Map(root.commits)];
  for (const team of progress.teams.values()) {
    const verified = await verifyTeam(team.board);
    const expected = deliveredReceipt(team, tasks.get(team.id));
    const problem = !verified
      ? team.returns.some(({ receipt }) => receipt) && "is missing"
      : expected && verified.sha256 && verified.sha256 !== expected && "is not the one whose receipt it recorded";
    const faults: Fault[] = problem
      ? [{ file: places.ledger, problem: `has the team "${team.task}", whose board ${team.board} ${problem}` }]
      : [];
    for (const [id, run] of verified?.runs ?? []) runs.set(id, run);
    for (const [id, raw] of verified?.commits ?? []) commits.set(id, raw);
    audit = { ...audit, receipts: runs.size, faults: [...audit.faults, ...faults, ...(verified?.audit.faults ?? [])] };
  }
  return { ...root, audit, runs, commits };
}
