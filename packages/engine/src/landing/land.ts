import { type Landing, type RunError, signLanding } from "@aw/evidence";
import { newId, RunFolder, recheck, runError } from "@aw/runner";
import { type Commit, merge } from "@aw/worktree";
import { commitMessage } from "../decide/brief.ts";
import { InputError } from "../input/error.ts";
import { type Context, conditionsOf } from "../loop/context.ts";
import type { Attempt } from "../store/progress.ts";
import { toFailure } from "../store/records.ts";
import { type BoardTask, checksOf, covers, specOf } from "../store/tasks.ts";
import { requireCommit } from "./tip.ts";

/** What a shell says of a command that it cannot find or execute; and no exit at all. */
const CANNOT_RUN = [126, 127, null];

type Proof = Pick<Landing, "checks" | "recheck">;
type Refusal = { readonly error: RunError; readonly recheck: string | null; readonly isBrokenCheck?: boolean };

/**
 * Puts a passed attempt on the tip, or records why it cannot go there. If `signal` aborts, it may do neither. The
 * caller holds the landing queue.
 */
export async function land(
  context: Context,
  task: BoardTask,
  attempt: Attempt,
  signal: AbortSignal,
  { isReplay = false } = {},
): Promise<void> {
  const { ledger, tip, host, places } = context;
  const { run, sealed } = attempt;
  if (!sealed?.snapshot) throw new Error(`Run ${run} has nothing to land.`);
  const refuse = ({ error, recheck }: Refusal) =>
    ledger.append({ type: "refused", task: attempt.task, run, error: toFailure(error), recheck });

  const commit = await candidate(context, task, attempt, sealed.snapshot.commit);
  if ("code" in commit) return refuse({ error: commit, recheck: null });
  const proof = await prove(context, task, attempt, commit, signal);
  if (!proof) return;
  if ("error" in proof && isReplay && proof.isBrokenCheck) {
    throw new InputError(
      "INVALID_PLAN",
      `A new check cannot run. ${proof.error.message} Correct it; no result has been discarded.`,
    );
  }
  if ("error" in proof) return refuse(proof);

  const landing: Landing = {
    schema: "aw/landing/v1",
    board: places.name,
    run,
    receipt_sha256: sealed.receipt,
    parent: tip.commit.id,
    commit: commit.id === tip.commit.id ? null : commit.id,
    tree: commit.tree,
    ...proof,
    approved_by: attempt.approvedBy ?? null,
  };
  await ledger.append({
    type: "landed",
    task: attempt.task,
    id: task.id,
    landing,
    signature: signLanding(landing, host.key),
  });
  await tip.publish();
}

/** The attempt's change as a commit on the tip, or the tip itself if the change adds nothing to it. */
async function candidate(
  context: Context,
  task: BoardTask,
  attempt: Attempt,
  snapshot: string,
): Promise<Commit | RunError> {
  const { repository } = context.host;
  const tip = context.tip.commit;
  if (snapshot === attempt.base) return tip;

  const own = await requireCommit(repository, snapshot);
  const merged = attempt.base === tip.id ? own : await merge(repository, own, tip.tree);
  if ("conflicts" in merged) {
    const message = `Its change conflicts with what has landed since it started: ${merged.conflicts.join(", ")}.`;
    const suggestion = 'Use "depends_on" to order tasks that edit the same lines.';
    return runError("MERGE_CONFLICT", message, { paths: merged.conflicts, suggestion });
  }
  if (merged.tree === tip.tree) return tip;
  const message = commitMessage(specOf(task), attempt.run, checksOf(specOf(task), context.settings).length > 0);
  if (merged === own && own.message === message) return own;
  return repository.objects.writeCommit({ tree: merged.tree, parents: [tip.id], message });
}

/** Shows that `commit` passes the task's checks as it stands. Undefined if interrupted. */
async function prove(
  context: Context,
  task: BoardTask,
  { run, sealed, task: name, number }: Attempt,
  commit: Commit,
  signal: AbortSignal,
): Promise<Proof | Refusal | undefined> {
  const conditions = conditionsOf(context, specOf(task), number);
  if (conditions.checks.length === 0) return { checks: [], recheck: null };
  const isSameTree = commit.tree === sealed?.snapshot?.tree;
  const addsNoCommit = commit.id === context.tip.commit.id;
  if ((isSameTree || addsNoCommit) && covers(sealed?.passed ?? [], conditions.checks)) {
    return { checks: new RunFolder(context.host.runsDir, run).readOutcome().checks, recheck: null };
  }

  const id = newId();
  await context.ledger.append({ type: "rechecking", task: name, run, recheck: id });
  const { outcome, receiptSha256 } = await recheck({ ...conditions, id, run, commit }, context.host, signal);
  if (outcome.verdict === "interrupted") return undefined;
  if (!outcome.error) return { checks: outcome.checks, recheck: { id, receipt_sha256: receiptSha256 } };
  const last = outcome.checks.at(-1);
  const isBrokenCheck = last && CANNOT_RUN.includes(last.exit_code) && !covers(sealed?.passed ?? [], [last.command]);
  const where = isSameTree ? "" : " It passed alone, and fails together with what has landed since it started.";
  return { error: { ...outcome.error, message: outcome.error.message + where }, recheck: id, isBrokenCheck };
}
