import {
  type Ending,
  findBoard,
  InputError,
  isUpToDate,
  type PaidWork,
  type Plan,
  paidWorkOf,
  type Reading,
  type RunOptions,
  readBoard,
  runPlan,
} from "@aw/engine";
import type { FleetFlags } from "@aw/engine/fleet";
import { inBackground } from "../boards/background.ts";
import { dryRun } from "../boards/dry-run.ts";
import { indexedDurations } from "../boards/durations.ts";
import { runnerFor } from "../boards/fleet.ts";
import { conclude, watch } from "../boards/foreground.ts";
import { askAbout } from "../boards/paid-work.ts";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { budgeted } from "../input/budget.ts";
import { openBoardFrom } from "../input/open-board.ts";
import { configFrom, planFrom } from "../input/plan.ts";
import { type ScriptFlags, scriptFileFrom, scriptFrom, scriptOfBoard } from "../input/script.ts";
import { deadlineOf } from "../input/time-flag.ts";
import { eventPrinter } from "../print/events.ts";
import { flagsOf, runCommand } from "../print/words.ts";
import { isDetached } from "../process/detach.ts";
import { projectHere } from "../process/here.ts";
import { interruption } from "../process/interrupt.ts";
import { selfArgv } from "../process/self.ts";

interface RunFlags extends Flags, FleetFlags, ScriptFlags {
  readonly board?: string;
  readonly fresh?: boolean;
  readonly background?: boolean;
  readonly tmux?: boolean;
  readonly concurrency?: number;
  readonly timeout?: string;
  readonly dryRun?: boolean;
  readonly limit?: number;
  readonly fixesChecks?: boolean;
  readonly only?: string[];
  readonly redo?: boolean;
  readonly keepCompleted?: boolean;
  readonly onto?: string;
  readonly fromWorkingTree?: boolean;
}

interface Runnable extends Pick<RunOptions, "project" | "config"> {
  readonly plan: Plan;
  /** For what is not run as a plan is. */
  start?(options: RunOptions): Promise<Ending>;
  paidWork?(options: RunOptions): Promise<PaidWork | null>;
  /** Its board, if running it would change nothing. */
  finished?(options: RunOptions): Promise<Reading | undefined>;
}

export async function run(file: string | undefined, flags: RunFlags): Promise<number> {
  const [signal, deadline] = [interruption(), deadlineOf(flags.timeout)];
  const {
    plan,
    project,
    config,
    finished,
    paidWork: atStake = (options) => paidWorkOf(plan, options),
    start = (options) => runPlan(plan, options),
  }: Runnable = await (flags.board === undefined ? fromPlan(file, flags) : fromBoard(file, flags.board, flags));
  const { limit, only, onto, fromWorkingTree } = flags;
  const onEdit = flags.redo ? "redo" : flags.keepCompleted ? "keep-completed" : undefined;
  await using runner = await runnerFor({ project, config, board: plan.name }, flags);
  const given: RunOptions = {
    runner,
    project,
    config,
    limit,
    only,
    onto,
    fromWorkingTree,
    onEdit,
    fresh: flags.fresh,
    fixesChecks: flags.fixesChecks,
    concurrency: flags.concurrency,
    durations: await indexedDurations(project, plan.name),
  };

  const paidWork = await atStake(given);
  if (flags.dryRun) return dryRun(plan, given, paidWork, flags);
  const options = paidWork ? { ...given, onEdit: await askAbout(paidWork, flags, signal) } : given;
  if (paidWork && !options.onEdit) return signal.aborted ? EXIT.interrupted : EXIT.waiting;
  const watching = { project, board: plan.name, json: flags.json, signal, deadline };
  const reading = await finished?.({ ...options, onEvent: eventPrinter(process.stderr) });
  if (reading) return await conclude(watching, "settled", reading);
  await using panes = flags.tmux ? await panesFor(plan, options) : undefined;
  if (flags.background && !isDetached()) return await inBackground(plan, options, flags);
  const ending = await watch(watching, ({ signal, onEvent }) =>
    start({
      ...options,
      signal,
      onEvent(event) {
        panes?.onEvent(event);
        onEvent?.(event);
      },
    }),
  );
  return await conclude({ ...watching, only }, ending);
}

async function panesFor({ name }: Plan, { project }: RunOptions) {
  const { showPanes } = await import("@aw/engine/live");
  const panes = showPanes(project, name, selfArgv(), ({ message }) => console.error(`A pane is missing: ${message}`));
  console.error(`"aw attach --board ${name}" shows a pane for each live task.`);
  return panes;
}

async function fromPlan(file: string | undefined, flags: RunFlags) {
  const script = await scriptFileFrom(file, flags);
  if (script) return scriptFrom(script, flags);
  const config = configFrom(flags);
  // Git finds the repository while the plan is read. A fault in the plan is still the first to be reported.
  const found = projectHere();
  void Promise.allSettled([found]);
  const [given, project] = [await planFrom(file, flags, config), await found];
  const plan = budgeted(given, project, flags);
  // A long board takes a while to read, and both questions are about the same moment.
  let reading: Reading | undefined;
  const read = () => {
    reading ??= readBoard(project, plan.name);
    return reading;
  };
  async function finished(options: RunOptions) {
    const board = options.fresh || options.onEdit ? undefined : read();
    // It would otherwise be held for as long as the run lasts.
    reading = undefined;
    return board && (await isUpToDate(plan, board, options)) ? board : undefined;
  }
  return { config, plan, project, finished, paidWork: (options: RunOptions) => paidWorkOf(plan, options, read) };
}

async function fromBoard(file: string | undefined, name: string, flags: RunFlags) {
  if (file ?? flags.prompt ?? flags.fresh) {
    throw new InputError(
      "INVALID_ARGUMENT",
      "--board runs the tasks that are on that board. It takes no plan, -p or --fresh. --name names a new board.",
    );
  }
  const { project, places, plan } = findBoard(await projectHere(), name);
  const script = scriptOfBoard(plan.source, flags);
  if (script) return script;
  if ("file" in plan.source) return fromPlan(plan.source.file, { ...flagsOf(plan.source), ...flags });
  if (!plan.source.open) {
    const what = plan.settings.evaluating ? "belongs to an evaluation" : "has no plan file";
    throw new InputError("REFUSED", `The board ${places.name} ${what}. Continue it with: ${runCommand(plan)}`);
  }
  return { ...(await openBoardFrom({ name: places.name }, { ...flags, concurrency: undefined })), project };
}
