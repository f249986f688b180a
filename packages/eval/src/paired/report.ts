import { join } from "node:path";
import { accountOf } from "../accounting.ts";
import { findEvaluation } from "../run/manifest.ts";
import { timeTakenBy } from "../scoring/sealed.ts";
import { sum } from "../statistics/rates.ts";
import type { Bench } from "./bench.ts";
import { decide } from "./decide.ts";
import { evidenceOf, machinePoints } from "./machine.ts";
import { type ArmName, compositeOf, humanPoints, totalOf } from "./points.ts";
import {
  Damage,
  type Pair,
  type PairedPlan,
  pairDirOf,
  pairNameOf,
  readPairs,
  readPlan,
  readReviews,
  readShot,
  type Signed,
} from "./records.ts";
import { sidesOf } from "./review.ts";

/** Worked out from the signed records and receipts each time. It throws a `Damage` for any that does not hold. */
export async function reportOnBench(bench: Bench) {
  const plan = readPlan(bench);
  const pairs = [];
  for (const pair of readPairs(bench, plan)) pairs.push(await resultOf(bench, plan, pair));
  const gains = pairs.flatMap(({ arms }) =>
    arms && arms.aw.human !== null && arms.bare.human !== null
      ? { machine: arms.aw.machine - arms.bare.machine, human: arms.aw.human - arms.bare.human }
      : [],
  );
  return { schema: "aw/paired-report/v1", plan, pairs, ...decide(gains, plan) };
}

export type PairedReport = Awaited<ReturnType<typeof reportOnBench>>;

async function resultOf(bench: Bench, plan: PairedPlan, pair: Signed<Pair>) {
  const { number, skew_ms, broken, arms } = pair;
  const reviews = readReviews(bench, pair);
  // Until all have rated it, a reviewer who read the report could tell the sides apart.
  const isOpen = reviews.length >= plan.reviewers;
  const { priced } = findEvaluation(bench.project, pairNameOf(plan, number));

  async function scored(arm: ArmName, { run, receipt_sha256, capture }: NonNullable<Pair["arms"]>[ArmName]) {
    const evidence = await evidenceOf(bench, run, receipt_sha256);
    const { lineage, baseline } = evidence;
    const damaged = [evidence.run, ...lineage, baseline].find((sealed) => sealed?.faults.length);
    if (damaged) throw new Damage(damaged.dir, `does not verify: ${damaged.faults.join("; ")}`);
    for (const viewport of Object.keys(capture.shots)) readShot(join(pairDirOf(bench, number), arm), capture, viewport);
    const points = machinePoints(evidence, capture, plan.suite.scope);
    const side = sidesOf(pair).left === arm ? "left" : "right";
    const machine = totalOf(points);
    const human = isOpen ? humanPoints(reviews.flatMap((review) => Object.values(review[side]))) : null;
    return {
      points,
      machine,
      human,
      composite: human === null ? null : compositeOf(machine, human),
      run,
      receipt_sha256,
      capture,
      failure: evidence.run.terms?.plan?.failure?.message ?? null,
      agent_runs: lineage.length,
      duration_ms: sum(lineage.map(timeTakenBy)),
      ...accountOf(lineage, priced),
    };
  }
  return {
    number,
    skew_ms,
    broken,
    reviewers: reviews.map(({ reviewer }) => reviewer),
    left: isOpen ? pair.left : null,
    notes: isOpen ? reviews.flatMap(({ reviewer, note }) => (note ? { reviewer, note } : [])) : [],
    arms: arms && { bare: await scored("bare", arms.bare), aw: await scored("aw", arms.aw) },
  };
}

/** Checks every record, receipt and screenshot that the report rests on. `fault` is the first that does not hold. */
export function verifyBench(bench: Bench) {
  return reportOnBench(bench).then(
    ({ pairs }) => ({
      valid: true,
      pairs: pairs.length,
      reviews: pairs.flatMap(({ reviewers }) => reviewers).length,
      fault: null,
    }),
    (error) =>
      error instanceof Damage ? { valid: false, pairs: 0, reviews: 0, fault: error.message } : Promise.reject(error),
  );
}
