// What stands between a board and a merge or a pull request. Each function returns the reasons to refuse.

import { isAccepted, needsSecondPerson, standingOf } from "@aw/evidence";
import { isSettled } from "../decide/next-step.ts";
import { listed } from "../display/figures.ts";
import { scriptOf } from "../plan/plan.ts";
import type { LandedBranch } from "../stacks/branches.ts";
import type { Reading } from "../status/read.ts";
import { withWorkers } from "../status/teams.ts";
import type { RecordOf } from "../store/records.ts";
import { nameOf } from "../store/tasks.ts";
import { unprovenLines } from "../suites/lines.ts";
import { isAtRest } from "../verify/board.ts";
import type { VerifiedBoard } from "../verify/records.ts";

type Landings = readonly RecordOf<"landed">[];

/** The landings that made these branches, those inside teams included. */
export function landingsOn(reading: Reading, branches: readonly LandedBranch[]): Landings {
  const tasks = new Set(branches.map(({ task }) => task));
  const own = [...reading.progress.landings.values()].filter(({ task }) => tasks.has(null) || tasks.has(task));
  return withWorkers(reading, own);
}

export function unsettled(reading: Reading, { audit }: VerifiedBoard): string[] {
  if (reading.plan.settings.evaluating)
    return [`An evaluation's results are on no branch. "aw diff TRIAL" prints one as a patch.`];
  if (audit.faults.length > 0) return ["The board does not verify."];
  if (reading.isEngineAlive) return ['The board is running. Wait for it with "aw wait", or stop it with "aw stop".'];
  return isAtRest(reading) ? [] : ['The board has not been run to a stop. Continue it with "aw run".'];
}

/** `branches` are those that are to be taken. */
export function unproven({ progress }: Reading, branches: readonly LandedBranch[]): string[] {
  const tips = new Set(branches.map(({ tip }) => tip));
  if (!unprovenLines(progress).some((line) => tips.has(line.at(-1)?.commit ?? ""))) return [];
  const { error } = progress.suites.breakage ?? {};
  if (error) return [`The final checks fail. ${error.message} ${error.suggestion}`];
  return ['The final checks have not passed on this tip. "aw run" runs them once no task is left to start.'];
}

export function unfinished({ tasks, progress, plan }: Reading): string[] {
  if (scriptOf(plan.source) && progress.script.ending?.state !== "done") {
    return ["The script has not run to its end. To take what has landed all the same, add --partial."];
  }
  const left = tasks
    .list()
    .flatMap((task) => (isSettled(task, progress) && !progress.displaced.has(task.id) ? [] : nameOf(task)));
  if (left.length === 0) return [];

  return [`Not completed: ${listed(left, 5)}. To take what has landed all the same, add --partial.`];
}

export function declined(landings: Landings, { runs }: VerifiedBoard): string[] {
  return landings.flatMap(({ task, landing }) => {
    const standing = standingOf(runs.get(landing.run)?.dispositions ?? []);
    if (standing?.action !== "decline") return [];
    return `${standing.reviewer.email} declined "${task}". Run it again with "aw retry", or accept it: aw review accept ${landing.run}`;
  });
}

/** A pull request does not ask for this, since it is where a second person reads the work. */
export function unaccepted(landings: Landings, { runs }: VerifiedBoard): string[] {
  return landings.flatMap(({ task, landing }) => {
    const { contract, dispositions = [] } = runs.get(landing.run) ?? {};
    const standing = standingOf(dispositions);
    if (!needsSecondPerson(contract?.tier) || isAccepted(standing) || standing?.action === "decline") return [];
    return `"${task}" has the tier ${contract?.tier}, so someone who did not start it must accept it: aw review accept ${landing.run}`;
  });
}
