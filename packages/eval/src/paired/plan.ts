import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Config, InputError } from "@aw/engine";
import { suggest, Trees } from "@aw/engine/trials";
import { digestOf, identityOf } from "../run/design.ts";
import { type Bench, lockWork } from "./bench.ts";
import { type PairedPlan, planFileOf, writeSigned } from "./records.ts";
import { formOf, loadSuite, type Suite } from "./suite.ts";

/** The least that each kind of claim rests on. */
export const CLAIMS = {
  development: { pairs: 1, reviewers: 1 },
  internal: { pairs: 10, reviewers: 2 },
  publication: { pairs: 20, reviewers: 3 },
};

const MOST_PAIRS = 1000;

export interface PlanOptions {
  readonly agent: string;
  readonly model?: string;
  readonly form: string;
  readonly claim: keyof typeof CLAIMS;
  /** Default: the least that the claim needs. */
  readonly pairs?: number;
  /** For one arm of one pair. */
  readonly budgetUsd?: number;
}

/** Fixes what will be run and claimed. Once a pair has begun it cannot change, so no result can move the goal. */
export async function planBenchmark(bench: Bench, options: PlanOptions, config: Config): Promise<PairedPlan> {
  const { agent, claim, model = null, budgetUsd = null, pairs = CLAIMS[claim].pairs } = options;
  using _lock = lockWork(bench.work);
  if (existsSync(join(bench.work, "pairs"))) {
    throw new InputError(
      "REFUSED",
      "This benchmark has begun, so its plan is fixed. Export the suite to a new folder.",
    );
  }
  if (pairs < CLAIMS[claim].pairs || pairs > MOST_PAIRS) {
    throw new InputError(
      "INVALID_ARGUMENT",
      `--pairs takes ${CLAIMS[claim].pairs} to ${MOST_PAIRS} for the claim "${claim}".`,
    );
  }
  const suite = loadSuite(bench.dir);
  const base = await new Trees(bench.project.location, bench.project.env).resolve("HEAD");
  if (!base) throw new InputError("NOT_FOUND", 'The fixture has no commit. Run "aw eval paired fixture" first.');
  const plan: PairedPlan = {
    schema: "aw/paired-plan/v1",
    id: randomBytes(3).toString("hex"),
    suite: { name: suite.name, sha256: suite.digest, scope: suite.scope },
    base,
    form: formOf(suite, options.form).name,
    claim,
    pairs,
    reviewers: CLAIMS[claim].reviewers,
    agent,
    agent_sha256: agentDigest(config, agent),
    model,
    budget_usd: budgetUsd,
  };
  await writeSigned(bench, planFileOf(bench), plan);
  return plan;
}

export function requireAgent({ agents }: Config, name: string): void {
  if (Object.hasOwn(agents, name)) return;
  throw new InputError("NOT_FOUND", `There is no agent "${name}". ${suggest(name, Object.keys(agents), "agents")}`);
}

function agentDigest(config: Config, name: string): string {
  requireAgent(config, name);
  return digestOf(...identityOf(config, name));
}

/** The suite, if it and, given a configuration, the agent are still those that were planned. */
export function plannedSuite(bench: Bench, plan: PairedPlan, config?: Config): Suite {
  const suite = loadSuite(bench.dir);
  const isOtherAgent = config && agentDigest(config, plan.agent) !== plan.agent_sha256;
  if (suite.digest === plan.suite.sha256 && !isOtherAgent) return suite;
  const what = isOtherAgent ? `The configuration of the agent "${plan.agent}"` : "The suite";
  throw new InputError("REFUSED", `${what} has changed since the benchmark was planned. Undo that, or plan again.`);
}
