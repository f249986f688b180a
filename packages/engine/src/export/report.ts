import { type CheckResult, type CompletionReview, type Disposition, standingOf, type Tier } from "@aw/evidence";
import { diffStat, type FileStat, type Repository } from "@aw/worktree";
import type { LandedBranch } from "../stacks/branches.ts";
import type { Reading } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { type BoardStatus, statusOf } from "../status/status.ts";
import type { TaskStatus } from "../status/task-status.ts";
import { currentTeams } from "../status/teams.ts";
import { everyTask, spendsOf, withReviews } from "../status/tree.ts";
import type { Attempt } from "../store/attempt.ts";
import type { RecordOf } from "../store/records.ts";
import { sumSpend } from "../store/spend.ts";
import type { Audit } from "../verify/audit.ts";
import { examineBoard } from "../verify/board.ts";
import type { VerifiedBoard } from "../verify/records.ts";
import { type AgentReview, agentReviewsOf, retriesAmong } from "./attempts.ts";

export interface ReportedTask extends TaskStatus {
  /** These four are of the attempt that landed, or else of the latest. */
  readonly agent: string | null;
  readonly model: string | null;
  readonly tier: Tier | null;
  readonly completion: CompletionReview | null;
  /** On the commit that landed, or else as the latest attempt left them. */
  readonly checks: readonly CheckResult[];
  readonly approved_by: string | null;
  readonly review: Disposition | null;
  readonly agent_reviews: readonly AgentReview[];
  readonly retries: number;
  /** By run. Null for one that has no receipt that holds. */
  readonly receipts: Record<string, string | null>;
  readonly children: ReportedTask[];
}

/** What a reviewer who was not there needs to know of a board. */
export interface Report extends Omit<BoardStatus, "schema" | "tasks"> {
  readonly schema: "aw/report/v1";
  readonly tasks: ReportedTask[];
  readonly files: FileStat[];
  readonly audit: Audit;
  readonly receipt_sha256: string | null;
}

/** Verifies a board and sums it up. */
export async function reportOf(reading: Reading): Promise<Report> {
  await using repository = await openRepository(reading);
  return await sumUp(reading, repository, await examineBoard(reading, repository));
}

export async function sumUp(
  reading: Reading,
  repository: Repository,
  { audit, runs, sha256 }: VerifiedBoard,
): Promise<Report> {
  const status = await statusOf(reading);
  const files = await filesOn(repository, status.branches);
  const landingOf = new Map<string, RecordOf<"landed">["landing"]>();
  const gateKeeperOf = new Map<string, string>();
  const attempts = new Map<string, Attempt>();
  const teams = currentTeams(reading).map(([{ task }, board]) => [`${task}/`, board] as const);
  for (const [prefix, { progress }] of [["", reading] as const, ...teams]) {
    for (const { task, landing } of progress.landings.values()) landingOf.set(prefix + task, landing);
    for (const [run, attempt] of progress.attempts) attempts.set(run, attempt);
    for (const { task, run, by } of progress.approvals) if (!run) gateKeeperOf.set(prefix + task, by);
  }

  const reported = (task: TaskStatus): ReportedTask => {
    const landing = landingOf.get(task.id);
    const { contract, outcome, dispositions = [] } = runs.get(landing?.run ?? task.runs.at(-1)?.id ?? "") ?? {};
    const receiptOf = (id: string) => (runs.get(id)?.faults.length === 0 && runs.get(id)?.sha256) || null;
    return {
      ...task,
      agent: contract?.agent?.name ?? null,
      model: outcome?.work?.model ?? null,
      tier: contract?.tier ?? null,
      completion: outcome?.completion ?? null,
      checks: landing?.checks ?? outcome?.checks ?? [],
      approved_by: landing?.approved_by ?? ((task.status === "completed" && gateKeeperOf.get(task.id)) || null),
      review: standingOf(dispositions) ?? null,
      agent_reviews: agentReviewsOf(task.runs, runs),
      retries: retriesAmong(task.runs.flatMap(({ id }) => attempts.get(id) ?? [])),
      receipts: Object.fromEntries(withReviews(task.runs).map(({ id }) => [id, receiptOf(id)])),
      children: task.children.map(reported),
    };
  };
  const tasks = status.tasks.map(reported);
  return { ...status, schema: "aw/report/v1", tasks, files, audit, receipt_sha256: sha256 ?? null };
}

/** The part of a report that is about one branch. */
export async function narrowed(report: Report, repository: Repository, branch: LandedBranch): Promise<Report> {
  if (branch.task === null) return report;
  const tasks = everyTask(report.tasks).filter(({ id }) => id === branch.task);
  const runs = everyTask(tasks).flatMap((task) => task.runs);
  const where = { branch: branch.name, branches: [branch], base: branch.parent, tip: branch.tip };
  const spend = sumSpend(spendsOf(runs));
  const inspections = report.inspections.filter(({ commit }) => commit === branch.tip);
  return {
    ...report,
    ...where,
    inspections,
    state: "done",
    lead: null,
    tasks,
    spend,
    files: await filesOn(repository, [branch]),
  };
}

/** What these branches change, with the counts of a file that several of them touch added up. */
async function filesOn(repository: Repository, branches: readonly LandedBranch[]): Promise<FileStat[]> {
  const files = new Map<string, FileStat>();
  const sum = (a: number | null, b: number | null = 0) => (a === null || b === null ? null : a + b);
  for (const { parent, tip } of branches) {
    for (const { path, added, removed } of await diffStat(repository, parent, tip)) {
      const earlier = files.get(path);
      files.set(path, { path, added: sum(added, earlier?.added), removed: sum(removed, earlier?.removed) });
    }
  }
  return [...files.values()];
}
