import { commandOf, digest, type Landing, type RunError, signLanding } from "@aw/evidence";
import { newId, RunFolder, recheck, runError } from "@aw/runner";
import { type Commit, merge, signsCommits, writeBranchCommit } from "@aw/worktree";
import { commitMessage } from "../decide/brief.ts";
import { type Context, conditionsOf } from "../loop/context.ts";
import { branchNameOf, isSeparate } from "../stacks/branches.ts";
import { footholdOf } from "../stacks/join.ts";
import type { Attempt } from "../store/attempt.ts";
import { toFailure } from "../store/records.ts";
import { type BoardTask, checksOf, covers, specOf } from "../store/tasks.ts";
import { flakyOf } from "../suites/inspect.ts";
import { areAlike, surroundingsOf } from "../suites/surroundings.ts";
import { requireCommit, type Tip } from "./tip.ts";
import type { Passenger, Train } from "./train.ts";

/** What a shell says of a command that it cannot find or execute; and no exit at all. */
const CANNOT_RUN = [126, 127, null];

type Proof = Pick<Landing, "checks" | "recheck">;
type Refusal = { readonly error: RunError; readonly recheck: string | null; readonly isBrokenCheck?: boolean };

/** What a trial of a result on some commit found. */
export type Verdict =
  | { readonly lands: true; readonly commit: Commit; readonly onto: Commit; readonly proof: Proof }
  | ({ readonly lands: false } & Refusal);

/** A passed attempt as the passenger of `train`. It ends up on that train's tip, or on record as refused. */
export function passengerOf(
  context: Context,
  train: Train<Tip>,
  task: BoardTask,
  attempt: Attempt,
): Passenger<Verdict> {
  const snapshot = attempt.sealed?.snapshot?.commit;
  if (!snapshot) throw new Error(`Run ${attempt.run} has nothing to land.`);
  const passenger: Passenger<Verdict> = {
    async couple(onto) {
      const commit = await candidate(context, task, attempt, { snapshot, onto });
      if ("code" in commit)
        return { commit: onto, judge: async () => ({ lands: false, error: commit, recheck: null }) };
      return { commit, judge: (signal) => prove(context, train, task, attempt, { commit, onto }, signal) };
    },
    settle: (verdict) => record(context, train.tip, task, attempt, verdict),
  };
  return isSeparate(context.progress) ? onOwnBranch(context, task, passenger) : passenger;
}

/** It rides for its turn alone: it is judged on its dependencies' work, and leaves the train's tip where it was. */
function onOwnBranch(context: Context, task: BoardTask, { couple, settle }: Passenger<Verdict>): Passenger<Verdict> {
  async function judge(signal: AbortSignal): Promise<Verdict | undefined> {
    const foothold = await footholdOf(context, task, signal);
    if (foothold && "code" in foothold) return { lands: false, error: foothold, recheck: null };
    return foothold && (await (await couple(foothold)).judge(signal));
  }
  return { couple: async (commit) => ({ commit, judge }), settle };
}

async function record(
  { ledger, host, places, progress }: Context,
  tip: Tip,
  task: BoardTask,
  attempt: Attempt,
  verdict: Verdict,
) {
  const { run, sealed } = attempt;
  if (!verdict.lands) {
    const { error, recheck } = verdict;
    return ledger.append({ type: "refused", task: attempt.task, run, error: toFailure(error), recheck });
  }
  const { commit, onto, proof } = verdict;
  const landing: Landing = {
    schema: "aw/landing/v1",
    board: places.name,
    run,
    receipt_sha256: sealed?.receipt ?? "",
    parent: onto.id,
    commit: commit.id === onto.id ? null : commit.id,
    tree: commit.tree,
    ...proof,
    approved_by: attempt.approvedBy ?? null,
  };
  const recorded = ledger.append({
    type: "landed",
    task: attempt.task,
    id: task.id,
    landing,
    signature: signLanding(landing, host.key),
    branch: isSeparate(progress) ? branchNameOf(places, attempt.task, ledger.history) : undefined,
  });
  await tip.land(commit.id, recorded);
}

/** The attempt's change as a commit on `onto`, or `onto` itself if the change adds nothing to it. */
async function candidate(
  context: Context,
  task: BoardTask,
  attempt: Attempt,
  { snapshot, onto: tip }: { snapshot: string; onto: Commit },
): Promise<Commit | RunError> {
  const { repository } = context.host;
  if (snapshot === attempt.base || context.progress.merged.has(attempt.run)) return tip;

  const own = await requireCommit(repository, snapshot);
  const merged = attempt.base === tip.id ? own : await merge(repository, own, tip.tree);
  if ("conflicts" in merged) {
    const message = `Its change conflicts with what has landed since it started: ${merged.conflicts.join(", ")}.`;
    const suggestion = 'Use "depends_on" to order tasks that edit the same lines.';
    return runError("MERGE_CONFLICT", message, { paths: merged.conflicts, suggestion });
  }
  if (merged.tree === tip.tree) return tip;
  const message = commitMessage(specOf(task), attempt.run, checksOf(specOf(task), context.settings).length > 0);
  // A snapshot is never signed with the user's key.
  if (merged === own && own.message === message && !signsCommits(repository)) return own;
  return writeBranchCommit(repository, { tree: merged.tree, parents: [tip.id], message });
}

/** Shows that `commit` passes the task's checks as it stands. Undefined if interrupted. */
async function prove(
  context: Context,
  train: Train<Tip>,
  task: BoardTask,
  { run, sealed, task: name, number, proofs, surroundings: before }: Attempt,
  { commit, onto }: { commit: Commit; onto: Commit },
  signal: AbortSignal,
): Promise<Verdict | undefined> {
  const proven = (proof: Proof): Verdict => ({ lands: true, commit, onto, proof });
  const conditions = conditionsOf(context, specOf(task), number);
  if (conditions.checks.length === 0) return proven({ checks: [], recheck: null });
  const isSameTree = commit.tree === sealed?.snapshot?.tree;
  const addsNoCommit = commit.id === onto.id;
  const surroundings = surroundingsOf(context, specOf(task).env);
  const isAlike = areAlike(context, surroundings, before);
  if ((isSameTree || addsNoCommit) && isAlike && covers(sealed?.passed ?? [], conditions.checks)) {
    return proven({ checks: new RunFolder(context.host.runsDir, run).readOutcome().checks, recheck: null });
  }

  const { checks, sandbox } = conditions;
  const terms = [checks.map(commandOf), sandbox?.level, surroundings];
  const key = digest(JSON.stringify([commit.tree, onto.tree, terms]));
  const earlier = proofs?.find((proof) => proof.key === key);
  if (earlier) {
    const { checks } = new RunFolder(context.host.runsDir, earlier.recheck).readOutcome();
    return proven({ checks, recheck: { id: earlier.recheck, receipt_sha256: earlier.receipt } });
  }

  // The train's width bounds these checks. A width of one asks that nothing overlap.
  if (train.width > 1) context.jobs.freeSlot(task.id);
  const id = newId();
  await context.ledger.append({ type: "rechecking", task: name, run, recheck: id });
  const { outcome, receiptSha256 } = await recheck(
    { ...conditions, id, run, commit, since: onto.tree },
    context.host,
    signal,
  );
  if (outcome.verdict === "interrupted") return undefined;
  if (!outcome.error) {
    const passed = { task: name, run, recheck: id, receipt: receiptSha256, key, flaky: flakyOf(outcome.checks) };
    await context.ledger.append({ type: "rechecked", ...passed });
    return proven({ checks: outcome.checks, recheck: { id, receipt_sha256: receiptSha256 } });
  }
  const last = outcome.checks.at(-1);
  const isBrokenCheck = last && CANNOT_RUN.includes(last.exit_code) && !covers(sealed?.passed ?? [], [last.command]);
  const where = isSameTree ? "" : " It passed alone, and fails together with what has landed since it started.";
  const error = { ...outcome.error, message: outcome.error.message + where };
  return { lands: false, error, recheck: id, isBrokenCheck };
}
