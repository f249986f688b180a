import type { Plan, Reading, Settings, TaskSpec } from "@aw/engine";
import { nameOf, type Problem, type Trial } from "@aw/engine/trials";
import type { Exam } from "@aw/evidence";
import { NO_WORK } from "../define/arms.ts";
import type { Evaluation } from "../define/evaluation.ts";
import type { Terms } from "../terms.ts";
import { baselineOf, digestOf, type PlannedTrial } from "./design.ts";
import type { Subject } from "./subjects.ts";

export const boardNameOf = (evaluation: string): string => `eval-${evaluation}`;

/** What came of a trial whose arm is a plan. `tree` has all that landed. */
export interface PlanEnding {
  readonly tree: string;
  readonly terms: NonNullable<Terms["plan"]>;
}

type Baseline = NonNullable<Exam["baseline"]>;

/** The run of the first of `boards` to have completed the "before" task of that name. */
function baselineAmong(boards: Iterable<Reading | undefined>, name: string): Baseline | undefined {
  for (const board of boards) {
    const task = board?.tasks.list().find((task) => nameOf(task) === name && task.status === "completed");
    const sealed = board?.progress.attempts.get(task?.owner ?? "")?.sealed;
    if (sealed) return { run: sealed.run, receipt_sha256: sealed.receipt };
  }
  return undefined;
}

/**
 * The evaluation as a plan: a task for each base on which the commands must first run, and one for each trial. A trial
 * of a plan is here only for its exam, and only once `endings` has it. A base that one of the `earlier` boards has
 * examined in the same way is not examined again.
 */
export function planOfTrials(
  evaluation: Evaluation,
  trials: readonly PlannedTrial[],
  endings: ReadonlyMap<string, PlanEnding>,
  settings: Settings,
  earlier: readonly (Reading | undefined)[],
): Plan {
  const baselines = new Map<Subject, TaskSpec>();
  const ready = trials.filter(({ name, plan }) => !plan || endings.has(name));
  const specs = ready.map((trial) => {
    const baseline = baselines.get(trial.subject) ?? baselineSpec(trial, evaluation);
    baselines.set(trial.subject, baseline);
    const before = baselineAmong(earlier, baseline.name) ?? baseline.name;
    return trialSpec(trial, before, evaluation, endings.get(trial.name));
  });
  const missing = [...baselines.values()].filter(({ name }) => !baselineAmong(earlier, name));
  const distinct = new Map(missing.map((spec) => [spec.name, spec]));
  const tasks = [...distinct.values(), ...specs];

  function placeInFile({ path: [first, index, ...rest], message }: Problem): Problem {
    if (first !== "tasks") return { path: [first ?? "", index ?? "", ...rest], message };
    const arm = ready[Number(index) - distinct.size]?.arm;
    return { path: ["arms", arm ? evaluation.arms.indexOf(arm) : 0, ...rest], message };
  }
  return {
    name: boardNameOf(evaluation.name),
    source: { args: evaluation.args },
    settings,
    tasks,
    namedChecks: {},
    digest: digestOf(settings, tasks),
    refuse: (problems) => evaluation.refuse(problems.map(placeInFile)),
  };
}

function examOf({ task, hidden }: Subject, terms: Terms): Trial["exam"] {
  const commands = task.acceptance.map(({ command, junit, isPublic }) => ({ command, junit, is_public: isPublic }));
  return { hidden, commands, terms };
}

/** It is named for all that it depends on, so tasks and arms that would run the same commands on one base share it. */
function baselineSpec({ subject, arm }: PlannedTrial, evaluation: Evaluation): TaskSpec {
  const digest = baselineOf(subject, evaluation);
  const terms: Terms = { schema: "aw/trial/v1", digest, questions: [], scope: [], canaries: [] };
  return {
    name: `before:${digest.slice(0, 12)}`,
    work: { kind: "command", command: NO_WORK },
    group: "before",
    dependsOn: [],
    scope: [],
    checks: [],
    env: {},
    changes: "optional",
    verify: "auto",
    retries: 0,
    timeoutMs: arm.pattern.timeoutMs,
    trial: { base: subject.start, files: null, exam: examOf(subject, terms), cap: { usd: null, tokens: null } },
  };
}

/** `before` is the run that examined its base, or the name of the task that will. */
function trialSpec(
  trial: PlannedTrial,
  before: Baseline | string,
  { trialBudget }: Evaluation,
  ending?: PlanEnding,
): TaskSpec {
  const { name, subject, arm, digest } = trial;
  const { prompt, acceptance, scope, canaries } = subject.task;
  const { work } = arm.pattern;
  const terms: Terms = {
    schema: "aw/trial/v1",
    digest,
    questions: acceptance.map(({ name, points }) => ({ name, points })),
    scope: [...scope],
    canaries: [...canaries],
    plan: ending?.terms,
  };
  const files = ending?.tree ?? (arm.kind === "solution" ? subject.solution : null);
  return {
    ...arm.pattern,
    name,
    group: arm.id,
    work: arm.kind === "agent" && work.kind === "agent" ? { ...work, prompt: arm.promptFor(prompt) } : work,
    dependsOn: typeof before === "string" ? [before] : [],
    scope,
    trial: {
      base: subject.start,
      files,
      authors: trial.plan ? trial.agents : undefined,
      exam: { ...examOf(subject, terms), ...(typeof before !== "string" && { baseline: before }) },
      cap: trialBudget,
    },
  };
}
