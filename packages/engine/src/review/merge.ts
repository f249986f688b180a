import { isAccepted, needsSecondPerson, standingOf } from "@aw/evidence";
import { mergeIntoCheckout } from "@aw/worktree";
import type { Reading } from "../status/read.ts";
import { nameOf } from "../store/tasks.ts";
import type { Audit } from "../verify/audit.ts";
import { examineBoard, isAtRest, openRepository } from "../verify/board.ts";
import type { VerifiedBoard } from "../verify/records.ts";
import { requirePerson } from "./person.ts";

export type BoardMerge = { readonly audit: Audit } & (
  | { readonly merged: false; readonly refusals: string[] }
  | {
      readonly merged: true;
      /** After a `merge`, the tree is one that no check has seen. */
      readonly how: "already" | "fast-forward" | "merge";
      readonly into: string;
      readonly commit: string;
      /** How many commits from before the board's base came along. They have no receipts. */
      readonly brought_along: number;
      /** The landed tasks whose own account of their work does not hold. It was optional, so it failed nothing. */
      readonly invalid_completions: string[];
    }
);

/** Verifies a board and merges its tip into the user's branch, or refuses and changes nothing. */
export async function mergeBoard(reading: Reading, { partial = false } = {}): Promise<BoardMerge> {
  const { project, places, progress } = reading;
  requirePerson(project.env, "Merging");
  await using repository = await openRepository(reading);
  const verified = await examineBoard(reading, repository);
  const { audit } = verified;
  const refusals =
    audit.faults.length > 0
      ? ["The board does not verify."]
      : [...unfinished(reading, partial), ...unaccepted(reading, verified)];
  if (refusals.length > 0) return { merged: false, refusals, audit };

  const hasHead = await repository.objects.readCommit("HEAD");
  const brought_along = hasHead ? await repository.distance("HEAD", progress.base) : 0;
  const message = `Merge branch '${places.branch}'\n\nAw-Board-Receipt: ${verified.sha256}\n`;
  // By its id, so that what is merged is what was verified.
  const result = await mergeIntoCheckout(repository, progress.tip, places.branch, message);
  if ("refusal" in result) return { merged: false, refusals: [result.refusal], audit };
  const invalid_completions = [...progress.landings.values()].flatMap(({ task, landing }) =>
    verified.runs.get(landing.run)?.outcome?.completion?.status === "invalid" ? task : [],
  );
  return { merged: true, ...result, brought_along, invalid_completions, audit };
}

function unfinished(reading: Reading, isPartial: boolean): string[] {
  if (reading.isEngineAlive) return ['The board is running. Wait for it with "aw wait", or stop it with "aw stop".'];
  if (!isAtRest(reading)) return ['The board has not been run to a stop. Continue it with "aw run".'];
  const left = reading.tasks.list().flatMap((task) => (task.status === "completed" ? [] : nameOf(task)));
  if (isPartial || left.length === 0) return [];
  const names = left.slice(0, 5).join(", ") + (left.length > 5 ? ` and ${left.length - 5} more` : "");
  return [`Not completed: ${names}. To merge what has landed all the same, add --partial.`];
}

function unaccepted({ progress }: Reading, { runs }: VerifiedBoard): string[] {
  return [...progress.landings.values()].flatMap(({ task, landing }) => {
    const { contract, dispositions = [] } = runs.get(landing.run) ?? {};
    const standing = standingOf(dispositions);
    if (standing?.action === "decline") {
      return `${standing.reviewer.email} declined "${task}". Run it again with "aw retry", or accept it: aw review accept ${landing.run}`;
    }
    if (!needsSecondPerson(contract?.tier) || isAccepted(standing)) return [];
    return `"${task}" has the tier ${contract?.tier}, so someone who did not start it must accept it: aw review accept ${landing.run}`;
  });
}
