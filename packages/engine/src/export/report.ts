import { type CheckResult, type CompletionReview, type Disposition, standingOf, type Tier } from "@aw/evidence";
import { diffStat, type FileStat } from "@aw/worktree";
import type { Reading } from "../status/read.ts";
import { type BoardStatus, statusOf, type TaskStatus } from "../status/status.ts";
import type { Audit } from "../verify/audit.ts";
import { examineBoard, openRepository } from "../verify/board.ts";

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
  /** By run. Null for one that has no receipt that holds. */
  readonly receipts: Record<string, string | null>;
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
  const { base, tip, landings, approvals } = reading.progress;
  await using repository = await openRepository(reading);
  const [status, { audit, runs, sha256 }, files] = await Promise.all([
    statusOf(reading),
    examineBoard(reading, repository),
    base === tip ? [] : diffStat(repository, base, tip),
  ]);
  const landingOf = new Map([...landings.values()].map(({ task, landing }) => [task, landing]));
  const gateKeeperOf = new Map(approvals.flatMap(({ task, run, by }) => (run ? [] : [[task, by] as const])));

  const tasks = status.tasks.map((task): ReportedTask => {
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
      receipts: Object.fromEntries(task.runs.map(({ id }) => [id, receiptOf(id)])),
    };
  });
  return { ...status, schema: "aw/report/v1", tasks, files, audit, receipt_sha256: sha256 ?? null };
}
