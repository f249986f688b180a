import { FREE_CONFLICTS } from "../decide/next-step.ts";
import type { Authority } from "../plan/plan.ts";
import { failureOf, wasCutShort } from "../store/attempt.ts";
import type { Progress } from "../store/progress.ts";
import { LEAD, type Tasks } from "../store/tasks.ts";

/** A team's authority, less the workers and retries that its journals show it has used. */
export function remaining(team: Authority, tasks: Tasks, progress: Progress): Authority {
  const ids = new Set([...progress.dispatches.keys(), ...tasks.list().flatMap(({ id, worker }) => (worker ? id : []))]);
  ids.delete(LEAD);
  let retries = 0;
  for (const id of ids) {
    const attempts = progress.attemptsOf(id);
    const followed = tasks.get(id)?.status === "pending" ? attempts : attempts.slice(0, -1);
    const sentBack = followed.filter((attempt) => attempt.sealed && !wasCutShort(attempt));
    const conflicts = sentBack.filter((attempt) => failureOf(attempt)?.code === "MERGE_CONFLICT");
    retries += sentBack.length - Math.min(conflicts.length, FREE_CONFLICTS);
  }
  const less = (limit: number | null, used: number) => (limit === null ? null : Math.max(0, limit - used));
  return { ...team, workers: less(team.workers, ids.size), retries: less(team.retries, retries) };
}
