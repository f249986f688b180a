import type { RunError } from "@aw/evidence";
import { newId, recheck, runError } from "@aw/runner";
import { type Commit, mergeAll } from "@aw/worktree";
import { isSame } from "../decide/plan-changes.ts";
import { listed } from "../display/figures.ts";
import { requireCommit } from "../landing/tip.ts";
import { type Context, conditionsOf } from "../loop/context.ts";
import { inTurn } from "../store/in-turn.ts";
import { type BoardTask, covers, nameOf, specOf } from "../store/tasks.ts";
import { surroundingsOf } from "../suites/surroundings.ts";
import { isSeparate } from "./branches.ts";
import { headsUnder, supportsOf } from "./heads.ts";

const MOST_NAMED = 3;
const CURE = 'Make one of them depend on the other, or redo one with "aw retry".';

/**
 * The commit that a task starts from. Under `land: separate` that holds its dependencies' work and nobody else's: the
 * base, a dependency's commit, or a merge of several that has passed the plan's checks. Undefined if interrupted.
 */
export async function footholdOf(
  context: Context,
  task: BoardTask,
  signal: AbortSignal,
): Promise<Commit | RunError | undefined> {
  const { board, progress, host, tip } = context;
  const [first, ...others] = isSeparate(progress) ? headsUnder(board, progress, task) : [];
  if (first === undefined) return tip.commit;
  if (others.length === 0) return await requireCommit(host.repository, first);
  // One at a time, so that tasks with the same dependencies share one.
  return await inTurn(progress.joins, () => join(context, task, [first, ...others], signal));
}

async function join(context: Context, task: BoardTask, heads: [string, ...string[]], signal: AbortSignal) {
  const { board, progress, settings, ledger, host } = context;
  if (signal.aborted) return undefined;
  const surroundings = surroundingsOf(context);
  const earlier = [...progress.joins.values()].find(
    ({ parents, checks, surroundings: before }) =>
      before === surroundings &&
      isSame(parents.toSorted(), heads.toSorted()) &&
      covers(
        checks.map(({ command }) => command),
        settings.checks,
      ),
  );
  const known = earlier && (await host.repository.objects.readCommit(earlier.commit));
  if (known) return known;

  const landings = supportsOf(board, task).flatMap(({ id }) => progress.landings.get(id) ?? []);
  const joined = landings.filter(({ landing }) => heads.includes(landing.commit ?? landing.parent));
  const names = listed(
    joined.map(({ task }) => task),
    MOST_NAMED,
  );
  const branches = joined.map(({ branch }) => branch ?? "");
  const trailer = settings.checks.length > 0 ? "" : "\nAw-Checks: unchecked\n";
  const commit = await mergeAll(host.repository, heads, `Merge ${listed(branches, MOST_NAMED)}\n${trailer}`);
  if ("conflicts" in commit) {
    const message = `Its dependencies ${names} conflict with one another in ${commit.conflicts.join(", ")}.`;
    return runError("MERGE_CONFLICT", message, { paths: commit.conflicts, suggestion: CURE });
  }

  // The checks are on record under one of the runs whose work they judge, which is how they are recovered and kept.
  const proof = await prove(context, task, commit, joined[0]?.landing.run ?? "", signal);
  if (!proof) return undefined;
  if ("code" in proof)
    return { ...proof, message: `Its dependencies ${names} fail together. ${proof.message}`, suggestion: CURE };
  await context.tip.preserve(commit.id);
  await ledger.append({
    type: "joined",
    task: nameOf(task),
    commit: commit.id,
    tree: commit.tree,
    parents: commit.parents,
    surroundings,
    ...proof,
  });
  return commit;
}

async function prove(context: Context, task: BoardTask, commit: Commit, run: string, signal: AbortSignal) {
  const conditions = conditionsOf(context, { ...specOf(task), checks: [], inputs: undefined }, 1);
  if (conditions.checks.length === 0) return { checks: [], recheck: null };
  const id = newId();
  await context.ledger.append({ type: "rechecking", task: nameOf(task), run, recheck: id });
  const { outcome, receiptSha256 } = await recheck({ ...conditions, id, run, commit }, context.host, signal);
  if (outcome.verdict === "interrupted") return undefined;
  return outcome.error ?? { checks: outcome.checks, recheck: { id, receipt_sha256: receiptSha256 } };
}
