import { join } from "node:path";
import { type Project, type Reading, readBoard } from "@aw/engine";
import { auditorOf, failureOf, hasEnded, nameOf, specOf } from "@aw/engine/trials";
import { accountOf, addAccounts } from "../accounting.ts";
import type { TrialResult } from "../result.ts";
import { isPassed } from "../scoring/acceptance.ts";
import { type Evidence, EvidenceReader } from "../scoring/evidence.ts";
import { scoreEvidence } from "../scoring/score.ts";
import type { Scorers } from "../scoring/scorers.ts";
import { timeTakenBy } from "../scoring/sealed.ts";
import { sum } from "../statistics/rates.ts";
import { boardNameOf } from "./board-plan.ts";
import type { Manifest } from "./manifest.ts";

/** Verifies and scores each trial of an evaluation that has been run, in whole or in part. */
export async function collectResults(project: Project, manifest: Manifest, scorers?: Scorers): Promise<TrialResult[]> {
  const auditor = auditorOf(project);
  const reader = new EvidenceReader(auditor);
  const standings = standingsOn(readBoard(project, boardNameOf(manifest.name)));
  const results: TrialResult[] = [];
  for (const { digest, name: _, is_paid: __, ...trial } of manifest.trials) {
    const { sealed, isOver, obstacle } = standings.get(digest) ?? {};
    const evidence = sealed && (await reader.read(join(auditor.store.runs, sealed.run), sealed.receipt));
    const score = evidence && isOver ? await scoreEvidence(evidence, { scorers, only: manifest.scorers }) : undefined;
    const { verdict, points, max_points, scores, run, receipt_sha256 } = score ?? UNSCORED;
    results.push({
      evaluation: manifest.name,
      ...trial,
      verdict,
      points,
      max_points,
      scores: [...scores],
      run,
      receipt_sha256,
      ...(evidence ? factsOf(evidence, manifest.priced) : { ...NO_FACTS, error_code: obstacle ?? null }),
    });
  }
  return results;
}

const UNSCORED = {
  verdict: "pending",
  points: null,
  max_points: null,
  scores: [],
  run: null,
  receipt_sha256: null,
} as const;

const NO_FACTS = { lineage: [], models: [], duration_ms: null, passed_untouched: false, ...addAccounts([]) };

/** By a trial's digest: its last sealed run, whether that is the last that it will have, and what keeps it from starting. */
function standingsOn(board: Reading | undefined) {
  const entries = board?.tasks.list().map((task) => {
    const attempts = board.progress.attemptsOf(nameOf(task)).filter(({ id }) => id === task.id);
    const baseline = board.tasks.get(task.dependsOn[0] ?? "");
    const standing = {
      sealed: attempts.findLast(({ sealed }) => sealed)?.sealed,
      isOver: hasEnded(task, board.progress),
      obstacle: baseline?.workerFailed ? failureOf(board.progress.attempts.get(baseline.owner ?? ""))?.code : undefined,
    };
    return [specOf(task).trial?.exam.terms.digest, standing] as const;
  });
  return new Map(entries);
}

function factsOf({ run, lineage, before }: Evidence, priced: readonly string[]) {
  return {
    lineage: lineage.map(({ id }) => id),
    error_code: run.terms?.plan?.failure?.code ?? run.outcome?.error?.code ?? null,
    models: [...new Set(lineage.flatMap(({ outcome }) => outcome?.work?.model ?? []))],
    ...accountOf(lineage, priced),
    duration_ms: sum(lineage.map(timeTakenBy)),
    passed_untouched: before?.every(isPassed) ?? false,
  };
}
