import type { RunRequest } from "@aw/runner";
import { lesser, perUnit, SMALLEST } from "../decide/budget.ts";
import { requireCommit } from "../landing/tip.ts";
import type { Context } from "../loop/context.ts";
import type { Assignment } from "../loop/request-run.ts";
import type { Budget } from "../plan/plan.ts";
import type { Attempt } from "../store/attempt.ts";

/** A run as an evaluation's board has it. `conversation` is the one that the run belongs to. */
export async function asTrial(
  { progress, board, host }: Context,
  { id, spec: { name, trial }, dependsOn }: Assignment,
  conversation: string,
  request: RunRequest,
): Promise<RunRequest> {
  if (!request.blindfold) return request;
  const earlier = progress.attemptsOf(name).filter((attempt) => attempt.id === id);
  // A retry is told of the commit that holds the attempt before it.
  const also = [earlier.at(-1)?.sealed?.snapshot?.commit, request.continues?.tree].flatMap((other) => other ?? []);
  const blindfold = { ...request.blindfold, also };
  if (!trial) return { ...request, blindfold };

  const before = progress.attempts.get(board.get(dependsOn[0] ?? "")?.owner ?? "")?.sealed;
  const baseline = before ? { run: before.run, receipt_sha256: before.receipt } : null;
  const otherConversations = earlier.filter((attempt) => attempt.conversation !== conversation);
  const { work } = request;
  const isMetered = work.kind === "agent" && work.agent.kind !== "command";
  return {
    ...request,
    blindfold,
    base: await requireCommit(host.repository, trial.base),
    files: trial.files ?? undefined,
    exam: { schema: "aw/exam/v1", baseline, ...trial.exam },
    cap: leftOf(trial.cap, otherConversations),
    work: isMetered ? { ...work, limits: lesser(work.limits, leftOf(trial.cap, earlier)) } : work,
  };
}

function leftOf(cap: Budget, attempts: readonly Attempt[]): Budget {
  const spent = (unit: keyof Budget) => attempts.reduce((sum, { sealed }) => sum + (sealed?.spend?.[unit] ?? 0), 0);
  return perUnit((unit) => (cap[unit] === null ? null : Math.max(SMALLEST[unit], cap[unit] - spent(unit))));
}
