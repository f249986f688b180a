import { existsSync } from "node:fs";
import { InputError } from "@aw/engine";
import {
  boardNameOf,
  checkEvaluation,
  cohortCalled,
  EVALUATION_TEMPLATE,
  loadEvaluation,
  markdownOf,
  reportOn,
  runEvaluation,
  suiteFromGit,
  suiteText,
} from "@aw/eval";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom } from "../input/plan.ts";
import { deadlineOf } from "../input/time-flag.ts";
import { added } from "../plugins/added.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { trialPrinter } from "../print/trials.ts";
import { count, quoted } from "../print/words.ts";
import { projectHere } from "../process/here.ts";
import { interruption } from "../process/interrupt.ts";

const DEFAULT_FILE = "eval.yaml";

async function load(file: string | undefined) {
  if (file === undefined && !existsSync(DEFAULT_FILE)) {
    const cure = `Name an evaluation, or start one: aw eval template > ${DEFAULT_FILE}`;
    throw new InputError("INVALID_ARGUMENT", `There is no ${DEFAULT_FILE} here. ${cure}`);
  }
  const config = configFrom();
  const evaluation = loadEvaluation(file ?? DEFAULT_FILE, config, added.scorers);
  return { evaluation, config, project: await projectHere() };
}

export function template({ json }: Flags): number {
  if (json) printJson({ template: EVALUATION_TEMPLATE });
  else process.stdout.write(EVALUATION_TEMPLATE);
  return EXIT.done;
}

export async function validate(file: string | undefined, { json }: Flags): Promise<number> {
  const { evaluation, ...options } = await load(file);
  const { name, tasks, arms, repetitions } = evaluation;
  const { trials, notices } = await checkEvaluation(evaluation, options);
  const ids = (items: readonly { id: string }[]) => items.map(({ id }) => id);
  const sizes = [count(tasks.length, "task"), count(arms.length, "arm"), count(repetitions, "repetition")];
  if (json) printJson({ ok: true, name, tasks: ids(tasks), arms: ids(arms), repetitions, trials, notices });
  else print(`${name} is valid: ${sizes.join(" × ")} = ${count(trials, "trial")}.`, ...notices.map(oneLine));
  return EXIT.done;
}

interface RunFlags extends Flags {
  readonly fresh?: boolean;
  readonly redo?: boolean;
  readonly unsandboxed?: boolean;
  readonly concurrency?: number;
  readonly timeout?: string;
}

export async function run(file: string | undefined, { json, timeout, ...flags }: RunFlags): Promise<number> {
  const [interrupt, deadline] = [interruption(), deadlineOf(timeout)];
  const { evaluation, project, config } = await load(file);
  const ending = await runEvaluation(evaluation, {
    ...flags,
    project,
    config,
    signal: AbortSignal.any([interrupt, deadline ?? []].flat()),
    onEvent: trialPrinter(json ? process.stderr : process.stdout),
  });
  const { name, method, trials } = await cohortCalled(boardNameOf(evaluation.name), async () => project, added.scorers);
  const report = reportOn(name, trials, method);
  const isWhole = trials.every(({ verdict }) => verdict === "pass" || verdict === "fail");
  const again = `aw eval run ${quoted(file ?? DEFAULT_FILE)}${flags.unsandboxed ? " --unsandboxed" : ""}`;
  const next = isWhole ? `Each task and finding: aw eval report ${quoted(name)}` : `To finish it: ${again}`;
  if (json) printJson(report);
  else print("", markdownOf(report, { isBrief: true }), next);
  if (isWhole) return EXIT.done;
  return ending === "settled" ? EXIT.failed : deadline?.aborted && !interrupt.aborted ? EXIT.timeout : EXIT.interrupted;
}

interface MiningFlags extends Flags {
  readonly test: string;
  readonly junit?: string;
  readonly tests?: string[];
  readonly setup?: string;
  readonly setupInput?: string[];
  readonly keep?: string[];
  readonly testTimeout?: string;
  readonly limit?: number;
  readonly concurrency?: number;
  readonly fresh?: boolean;
}

export async function fromGit(range: string, flags: MiningFlags): Promise<number> {
  const { test, junit, tests, limit, setupInput: inputs, keep, concurrency, fresh, json } = flags;
  if (!flags.setup && (inputs ?? keep))
    throw new InputError("INVALID_ARGUMENT", "--setup-input and --keep go with --setup.");
  const setup =
    flags.setup && (inputs ?? keep) ? { run: flags.setup, inputs: inputs ?? [], keep: keep ?? [] } : flags.setup;
  const suite = await suiteFromGit(
    { range, test, junit, tests, setup, limit, timeout: flags.testTimeout, args: process.argv.slice(2) },
    {
      concurrency,
      fresh,
      config: configFrom(),
      signal: interruption(),
      onEvent: trialPrinter(process.stderr),
      project: await projectHere(),
    },
  );
  if (!suite) return EXIT.interrupted;
  const { commits, tasks, dropped, board } = suite;
  for (const { commit, reason } of dropped) console.error(`Dropped ${commit}: ${oneLine(reason)}`);
  const tried = tasks.length + dropped.length;
  console.error(
    `Kept ${count(tasks.length, "task")}. Of ${count(commits, "commit")}, ${tried} with code and tests were tried.`,
  );
  if (dropped.length > 0)
    console.error(`"aw status ${board}" lists the runs. The tests' output is in each one's exam-1.log.`);
  if (json) printJson(suite);
  else if (tasks.length > 0) process.stdout.write(suiteText(suite));
  return tasks.length > 0 ? EXIT.done : EXIT.failed;
}
