import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { agentOf, type Config, type Ending, InputError, type RunOptions, readBoard, runPlan } from "@aw/engine";
import { detectSandbox, lesser, nameOf, obstacleFor, Trees } from "@aw/engine/trials";
import type { Evaluation } from "../define/evaluation.ts";
import { some } from "../scoring/finding.ts";
import { boardNameOf, planOfTrials } from "./board-plan.ts";
import { designTrials, type PlannedTrial } from "./design.ts";
import { type Manifest, manifestOfBoard, writeManifest } from "./manifest.ts";
import { leftAfter, runPlanTrials, trialBoardOf } from "./plan-trials.ts";
import { prepareSubjects } from "./subjects.ts";

export interface EvaluationOptions
  extends Pick<RunOptions, "project" | "config" | "fresh" | "concurrency" | "signal" | "onEvent" | "runner"> {
  /** Run again the agents' finished trials that an edit has outdated. Without it, such an edit is refused. */
  readonly redo?: boolean;
  /** Run although no sandbox keeps agents from the hidden tests. The reports say so. */
  readonly unsandboxed?: boolean;
  /** Evaluations that are over, whose "before" runs serve this one too where the base and the commands are the same. */
  readonly follows?: readonly string[];
}

/** Finds the mistakes that only the repository can show, and runs nothing. `notices` are what a run would refuse. */
export async function checkEvaluation(evaluation: Evaluation, options: Pick<EvaluationOptions, "project" | "config">) {
  const { trials, noSandbox } = await prepare(evaluation, options, undefined);
  const notice = exposure(trials, options.config, noSandbox);
  return { trials: trials.length, notices: notice ? [notice] : [] };
}

/** Runs an evaluation's trials, or those that are left of them. `collectResults` then scores them. */
export async function runEvaluation(evaluation: Evaluation, given: EvaluationOptions): Promise<Ending> {
  const options = { ...given, config: withoutFallbacks(given.config), onEdit: "redo" as const };
  const { project, config } = options;
  const earlier = manifestOfBoard(project, boardNameOf(evaluation.name));
  requireOwnName(evaluation, earlier, options);
  const continued = options.fresh ? undefined : earlier;
  const { trials, manifest, noSandbox } = await prepare(evaluation, options, continued);

  const notice = exposure(trials, config, noSandbox);
  if (notice && !options.unsandboxed)
    throw new InputError("NO_SANDBOX", `${notice} To run all the same, add --unsandboxed.`);
  requireUsableAgents(evaluation, trials, options);
  if (continued && !options.redo) requireNothingLost(continued, manifest, options);
  writeManifest(project, manifest);

  const hidden = [...(await new Trees(project.location, project.env).homes()), ...evaluation.secrets];
  const settings = {
    ...evaluation.settings,
    evaluating: { ...evaluation.settings.evaluating, hidden: [...new Set(hidden)] },
  };
  const { endings, boards } = await runPlanTrials(evaluation, trials, settings, options);
  if (options.signal?.aborted) return "stopped";
  const budget = leftAfter(settings.budget, boards);
  const followed = (options.follows ?? []).map((name) => readBoard(project, boardNameOf(name)));
  const plan = planOfTrials(evaluation, trials, endings, { ...settings, budget }, followed);
  return plan.tasks.length > 0 ? runPlan(plan, options) : "settled";
}

async function prepare(
  evaluation: Evaluation,
  { project, config }: Pick<EvaluationOptions, "project" | "config">,
  continued: Manifest | undefined,
) {
  const [{ subjects, revisions }, sandbox] = await Promise.all([
    prepareSubjects(evaluation, project, continued?.revisions),
    detectSandbox(project.env),
  ]);
  const generation = continued?.generation ?? randomUUID();
  const trials = designTrials(evaluation, subjects, { config, generation, hasSandbox: sandbox.level !== "none" });
  const { name, file, scorers, threshold, seed } = evaluation;
  const manifest: Manifest = {
    schema: "aw/evaluation/v1",
    name,
    file,
    generation,
    revisions,
    scorers: scorers && [...scorers],
    threshold,
    seed,
    priced: [...new Set(trials.flatMap(({ agents }) => agents))].filter((agent) => agentOf(config, agent).provider),
    trials: trials.map(({ name, subject, arm, repetition, pairing, digest, unsandboxed, agents }) => ({
      name,
      task: subject.task.id,
      arm: arm.id,
      repetition,
      pairing,
      digest,
      unsandboxed,
      is_paid: agents.length > 0,
    })),
  };
  return { trials, manifest, noSandbox: sandbox.reason };
}

/** Another agent's work must not count for an arm. */
function withoutFallbacks(config: Config): Config {
  const agents = Object.entries(config.agents).map(([name, { fallback: _, ...agent }]) => [name, agent]);
  return { ...config, agents: Object.fromEntries(agents) };
}

/** Why the hidden tests cannot be hidden, if they cannot. */
function exposure(trials: readonly PlannedTrial[], config: Config, noSandbox: string | undefined): string | undefined {
  const agents = trials.find(({ unsandboxed }) => unsandboxed)?.agents;
  if (!agents) return undefined;
  const loose = agents.find((name) => agentOf(config, name).agent.sandbox === "off");
  const cause = noSandbox
    ? `There is no sandbox here: ${noSandbox}`
    : `The agent "${loose}" is configured with sandbox = "off".`;
  return `The hidden tests and solutions cannot be hidden: an agent with no sandbox can read any file of yours. ${cause}`;
}

/** The engine would find this out too, but only after the trials of plans had been paid for. */
function requireUsableAgents(
  evaluation: Evaluation,
  trials: readonly PlannedTrial[],
  { config, project }: EvaluationOptions,
) {
  const { arms, settings, trialBudget, refuse } = evaluation;
  const bound = { ...settings, budget: lesser(settings.budget, trialBudget) };
  const problems = arms.flatMap((arm, index) => {
    const agents = trials.find((trial) => trial.arm === arm)?.agents ?? [];
    return agents.flatMap((agent) => {
      const obstacle = obstacleFor(agent, config, bound, project.env);
      return obstacle
        ? { path: ["arms", index, "agent"], message: `arm "${arm.id}" needs the agent "${agent}", but ${obstacle}` }
        : [];
    });
  });
  if (problems.length > 0) refuse(problems);
}

function requireOwnName(
  { name, file, refuse }: Evaluation,
  earlier: Manifest | undefined,
  { project }: EvaluationOptions,
) {
  const board = boardNameOf(name);
  const reading = readBoard(project, board);
  const isAnothers = earlier?.file && earlier.file !== file && existsSync(earlier.file);
  const owner = earlier ? isAnothers && earlier.file : reading && `the board ${board}`;
  if (owner) refuse([{ path: ["name"], message: `the name "${name}" is used by ${owner}. Choose another name.` }]);
  if (reading?.isEngineAlive) {
    throw new InputError(
      "BOARD_BUSY",
      `The evaluation "${name}" is running. Watch it with "aw status ${board}", or stop it: aw stop --board ${board}`,
    );
  }
}

/** Trials cost money, so an edit does not throw them away unasked. */
function requireNothingLost(before: Manifest, after: Manifest, { project }: EvaluationOptions): void {
  const kept = new Set(after.trials.map(({ digest }) => digest));
  const outdated = before.trials.filter(({ digest, is_paid }) => is_paid && !kept.has(digest));
  if (outdated.length === 0) return;
  const tasks = readBoard(project, boardNameOf(before.name))?.tasks.list() ?? [];
  const started = new Set(tasks.filter(({ attempt }) => attempt > 0).map(nameOf));
  const lost = outdated.filter(
    ({ name, digest }) => started.has(name) || readBoard(project, trialBoardOf(before.name, digest)),
  );
  if (lost.length === 0) return;
  throw new InputError(
    "REFUSED",
    `The edits to the evaluation or its agents would discard trials that have run: ${some(lost.map(({ name }) => name))}. Allow that with --redo, or give the evaluation another name.`,
  );
}
