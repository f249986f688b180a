import { join } from "node:path";
import {
  DURATION_CURE,
  findBoard,
  findProject,
  InputError,
  type Plan,
  parseDuration,
  previewPlan,
  type RunOptions,
  readBoard,
  runPlan,
  statusOf,
} from "@aw/engine";
import type { Flags } from "../define.ts";
import { detach, isDetached, reportStarted } from "../detach.ts";
import { EXIT, EXIT_OF_STATE } from "../exit.ts";
import { interruption } from "../interrupt.ts";
import { configFrom, type PlanFlags, planFrom } from "../plan-input.ts";
import { eventPrinter } from "../print/events.ts";
import { printStatus } from "../print/summary.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { short } from "../print/words.ts";

interface RunFlags extends Flags, PlanFlags {
  readonly fresh?: boolean;
  readonly detach?: boolean;
  readonly concurrency?: number;
  readonly timeout?: string;
  readonly dryRun?: boolean;
}

export async function run(file: string | undefined, flags: RunFlags): Promise<number> {
  const signal = interruption();
  const timeoutMs = flags.timeout === undefined ? null : parseDuration(flags.timeout);
  if (timeoutMs === undefined) throw new InputError("INVALID_ARGUMENT", `--timeout ${DURATION_CURE}`);
  const config = configFrom(flags);
  const plan = planFrom(file, flags, config);
  const project = await findProject(process.cwd(), process.env);
  const options = { project, config, fresh: flags.fresh, concurrency: flags.concurrency, signal };

  if (flags.dryRun) return dryRun(plan, options, flags);
  if (flags.detach && !isDetached()) return inBackground(plan, options, flags);
  return inForeground(plan, options, flags, timeoutMs);
}

async function inForeground(plan: Plan, options: RunOptions, { json }: RunFlags, timeoutMs: number | null) {
  const deadline = timeoutMs === null ? undefined : AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([options.signal ?? [], deadline ?? []].flat());
  const printEvent = eventPrinter(json ? process.stderr : process.stdout);
  const ending = await runPlan(plan, {
    ...options,
    signal,
    onEvent(event) {
      printEvent(event);
      if (event.type === "ready" || event.type === "following") reportStarted();
    },
  });

  const cutShort = deadline?.aborted && !options.signal?.aborted ? EXIT.timeout : EXIT.interrupted;
  const reading = readBoard(options.project, plan.name);
  if (!reading) return cutShort;
  // Another process may take the lock for a moment once the work is over.
  const status = await statusOf(ending === "settled" ? { ...reading, isEngineAlive: false } : reading);
  if (!json) print("");
  printStatus(status, options.project, { json });
  return ending === "stopped" && status.state !== "done" ? cutShort : EXIT_OF_STATE[status.state];
}

async function inBackground(plan: Plan, options: RunOptions, { json }: RunFlags): Promise<number> {
  // So that bad input is reported here, in the usual form.
  await previewPlan(plan, options);
  const { project } = options;
  const failure = await detach(join(project.stateDir, "logs", `${plan.name}.log`));
  if (failure) {
    const message = failure.output.replace(/^\{"error".*/m, "").trim();
    throw failure.exitCode === EXIT.badInput ? new InputError("REFUSED", message) : new Error(message);
  }
  printStatus(await statusOf(findBoard(project, plan.name)), project, { json });
  return EXIT.done;
}

async function dryRun(plan: Plan, options: RunOptions, { json }: RunFlags): Promise<number> {
  const preview = await previewPlan(plan, options);
  if (json) printJson(preview);
  else {
    const lines = preview.tasks.map(
      ({ id, action, reason }) => `  ${action.padEnd(6)}  ${oneLine(id)}${reason ? `  (${reason})` : ""}`,
    );
    const heading = `${preview.board} would land on ${preview.branch}, from ${short(preview.base)} (sandbox: ${preview.sandbox})`;
    print(heading, lines.join("\n"), "Nothing was run.");
  }
  return EXIT.done;
}
