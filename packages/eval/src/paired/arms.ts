import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "@aw/engine";
import type { Evaluation } from "../define/evaluation.ts";
import { loadEvaluation } from "../define/load.ts";
import { type Bench, JUNIT_FILE, layFolders } from "./bench.ts";
import { ARMS, type ArmName, FULL_MARKS, type Part } from "./points.ts";
import type { PairedPlan } from "./records.ts";
import { type Form, formOf, type Suite } from "./suite.ts";

/** The arms get the same prompts. Under aw the host holds each phase to the scope and the public tests, and retries. */
function planOfArm(arm: ArmName, suite: Suite, { agent, model }: PairedPlan, form: Form) {
  const terms =
    arm === "aw" ? { scope: suite.scope, checks: [suite.tests.public], retries: 2 } : { verify: "auto", retries: 0 };
  const tasks = suite.phases.slice(0, form.phases).map((phase, index) => ({
    id: `phase-${index + 1}`,
    prompt: `{{ params.task }}\n\n${phase}`,
    depends_on: index > 0 ? [`phase-${index}`] : [],
    env: { PHASE: String(index + 1) },
    // An agent may well have done a later phase's work in an earlier one.
    agent,
    model,
    changes: "optional",
    ...terms,
  }));
  return { params: { task: null }, tasks };
}

/** Both arms of one pair, as an evaluation that is written to `folder`. */
export function evaluationOfPair(bench: Bench, folder: string, name: string, given: Given & { plan: PairedPlan }) {
  const { suite, plan } = given;
  const form = formOf(suite, plan.form);
  const arms = ARMS.map((id) => ({ id, plan: written(folder, `${id}.json`, planOfArm(id, suite, plan, form)) }));
  const keys = {
    name,
    arms,
    tasks: [{ id: "app", base: plan.base }],
    concurrency: 2,
    trial_budget: { usd: plan.budget_usd },
  };
  return { ...evaluationOf(bench, folder, form, keys, given), args: ["eval", "paired", "run", bench.dir] };
}

interface Given {
  readonly suite: Suite;
  readonly config: Config;
}

/** An evaluation whose tasks are all the suite's one, but for the keys that each gives. */
export function evaluationOf(
  { dir, work }: Bench,
  folder: string,
  form: Form,
  keys: { readonly tasks: readonly object[] },
  { suite, config }: Given,
): Evaluation {
  // The public tests are laid over the work too, so that editing them earns nothing.
  const hidden = layFolders(join(work, "hidden"), join(dir, "public"), join(dir, "hidden"));
  const acceptance = Object.entries(suite.tests).map(([name, run]) => ({
    name,
    run,
    junit: JUNIT_FILE,
    points: FULL_MARKS[name as Part],
  }));
  const task = { prompt: suite.brief, acceptance, hidden, canary: suite.canary };
  const tasks = keys.tasks.map((own) => ({ ...task, ...own }));
  const document = { ...keys, tasks, timeout: `${form.timeout / 1000}s`, env: { PHASE: String(form.phases) } };
  const evaluation = loadEvaluation(written(folder, "evaluation.json", document), config);
  const evaluating = { hidden: [], areCommandsOffline: true };
  return { ...evaluation, secrets: [dir], settings: { ...evaluation.settings, evaluating } };
}

function written(folder: string, name: string, document: object): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), JSON.stringify(document, null, 2));
  return join(folder, name);
}
