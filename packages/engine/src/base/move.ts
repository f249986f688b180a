import { type Repository, trailersSince } from "@aw/worktree";
import { isSame } from "../decide/plan-changes.ts";
import type { Context } from "../loop/context.ts";
import { RUN_TRAILER } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { checksBeforeWork } from "../suites/guard.ts";
import { inspect } from "../suites/inspect.ts";
import { resultAt } from "../suites/lines.ts";
import { runsSquashedInto } from "./squashed.ts";
import type { Start } from "./start.ts";

/** With nothing landed that still stands, there is no reason to build on an old commit. */
export const wouldMove = (start: Start, hasStandingWork: boolean): boolean => start.isAsked || !hasStandingWork;

/** The runs whose commits these revisions hold, however they came there: merged, rebased or squashed. */
export async function runsHeldBy(repository: Repository, progress: Progress, revisions: readonly string[]) {
  const named = await trailersSince(repository, RUN_TRAILER, progress.opened.base, revisions);
  return [...named].filter((run) => progress.attempts.has(run));
}

/** Moves the board to `start` if it is to move, or to the plan's way of landing. A rebuild then replays its results. */
export async function moveBoard(context: Context, start: Start, signal: AbortSignal = new AbortController().signal) {
  const { board, progress, ledger, tip, host, settings } = context;
  const stands = [...progress.landings.keys(), ...progress.displaced.keys()].some((id) => board.get(id));
  const [base, from] = wouldMove(start, stands) ? [start.commit.id, start.footing] : [progress.base, progress.footing];
  const footing = { ...from, land: settings.land };
  if (base === progress.base && footing.land === progress.footing.land) {
    if (start.isAsked && !isSame(footing, progress.footing)) await ledger.append({ type: "retargeted", footing });
    return;
  }
  if (stands && base !== progress.base && !(await isSound(context, start, signal))) return;
  const named = await runsHeldBy(host.repository, progress, [base]);
  const squashed = stands && !footing.isUncommitted ? await runsSquashedInto(context, base) : [];
  const merged = [...new Set([...named, ...squashed])];
  await Promise.all([...new Set([progress.tip, base])].map((commit) => tip.preserve(commit)));
  await ledger.append({ type: "rebased", base, footing, merged, isReplayed: stands });
  await tip.publish();
}

/** On a base that fails the checks no result would land, and all would be paid for again. Halts the board if so. */
async function isSound(
  context: Context,
  { commit: { id: commit }, footing }: Start,
  signal: AbortSignal,
): Promise<boolean> {
  const checks = checksBeforeWork(context, footing);
  if (checks.length === 0 || resultAt(context.progress, { commit }, checks)?.error === null) return true;
  const found = await inspect(context, { purpose: "base", commit, since: commit, checks }, signal);
  if (!found?.error) return found !== undefined;
  const where = footing.isUncommitted ? "your working tree" : footing.ref;
  const message = `${found.error.message} That is on ${where}, before any change, so the board has not moved there.`;
  const suggestion = '"aw logs --checks" shows the output. If the tasks are meant to make it pass, add --fixes-checks.';
  await context.ledger.append({
    type: "halted",
    error: { ...found.error, code: "BASE_BROKEN", message, suggestion, retryable: false },
  });
  return false;
}
