// What keeps agents from being paid to fail: a base that is broken already, and a fault that all tasks meet.

import type { Check } from "@aw/evidence";
import { readsChanges, runError } from "@aw/runner";
import type { Admission } from "../decide/admit.ts";
import { short } from "../display/figures.ts";
import { InputError } from "../input/error.ts";
import type { Context } from "../loop/context.ts";
import { isOpen } from "../plan/plan.ts";
import { type Failure, type Footing, toFailure } from "../store/records.ts";
import type { Mishap } from "../store/suites.ts";
import { parentOf, specOf } from "../store/tasks.ts";
import { inspect, outputOf } from "./inspect.ts";
import { resultAt } from "./lines.ts";

const DEFAULT_PAUSE_AFTER = 3;
const RESUME = 'Cure it, and resume with "aw run", or with "aw retry TASK" if the plan is still running.';
const MEANT = 'If the tasks are meant to make it pass, say "fixes_checks: true" in the plan, or add --fixes-checks.';

type Look = (signal: AbortSignal) => Promise<void>;

/**
 * The plan's checks that must pass where tasks start from: on a base with that footing, or with none on a tip. One that
 * is about a change has nothing to say there.
 */
export function checksBeforeWork({ settings, board }: Context, base: Footing | undefined): Check[] {
  // One task on a working tree is there to fix it.
  const isExcused = base && (settings.fixesChecks || (base.isWorkingTree && board.list().length === 1));
  return isExcused ? [] : settings.checks.filter((check) => !readsChanges(check));
}

/** Holds back dispatch while there is something to look into first. */
export class Guard {
  /** Failures that have been looked into, and found to be the tasks' own. */
  readonly #explained = new WeakSet<Mishap>();

  constructor(private readonly context: Context) {}

  /** Whether these may start now. If not, a job is under way that either clears them or halts dispatch. */
  clears({ starts }: Admission): boolean {
    const { jobs, progress, settings } = this.context;
    // On an open board, what becomes of a failure is for its lead or script to say. In a trial, failures are the data.
    if (starts.length === 0 || !progress.plan || isOpen(progress.plan.source) || settings.evaluating) return true;
    const look = this.#streak() ?? (starts.some(({ grant }) => grant) ? this.#footing() : undefined);
    if (look) void jobs.start("guard:look", { holdsDispatch: true }, look);
    return !look;
  }

  #footing(): Look | undefined {
    const { progress, ledger } = this.context;
    const checks = footingChecks(this.context);
    if (checks.length === 0) return undefined;
    if (progress.suites.isInDoubt) return (signal) => this.#requirePass(checks, signal);
    // Whatever has landed has passed them, and a person who retries a task has seen how they go.
    const isRetry = !ledger.history.engine?.plan && progress.attempts.size > 0;
    const isProven =
      progress.tip !== progress.base || resultAt(progress, { commit: progress.base }, checks)?.error === null;
    return isRetry || isProven ? undefined : (signal) => this.#requirePass(checks, signal);
  }

  async #requirePass(checks: readonly Check[], signal: AbortSignal): Promise<void> {
    const { tip, base } = this.context.progress;
    const purpose = tip === base ? "base" : "probe";
    const { error } = (await inspect(this.context, { purpose, commit: tip, since: tip, checks }, signal)) ?? {};
    if (!error) return;
    const logs = '"aw logs --checks" shows the output, and "aw doctor PLAN" what the sandbox blocks.';
    if (purpose === "probe") {
      const message = `${error.message} It passed on this commit before, so the cause is outside the repository.`;
      return this.#halt({ ...error, message, suggestion: `${logs} ${RESUME}` });
    }
    const suggestion = error.code === "CHECK_FAILED" ? `${logs} ${MEANT}` : logs;
    const message = `${error.message} That is on the base, before any change, so no agent was started.`;
    return this.#halt({
      ...error,
      code: error.code === "CHECK_FAILED" ? "BASE_BROKEN" : error.code,
      message,
      suggestion,
    });
  }

  #streak(): Look | undefined {
    const { progress, settings } = this.context;
    const limit = settings.pauseAfter ?? DEFAULT_PAUSE_AFTER;
    const unexplained = progress.suites.streak.filter((mishap) => !this.#explained.has(mishap));
    // Candidates are expected to fail, so all those of one task count once.
    const taskOf = ({ attempt }: Mishap) => {
      const task = this.context.board.get(attempt.id);
      return (task && specOf(task).pick && parentOf(task)) || attempt.task;
    };
    const byTask = [...new Map(unexplained.map((mishap) => [taskOf(mishap), mishap])).values()];
    const [first] = byTask;
    if (!first || limit === 0 || byTask.length < limit) return undefined;
    return async (signal) => {
      const outputs = byTask.map(({ folder, attempt }) => essenceOf(outputOf(this.context, folder), attempt.task));
      if (new Set(outputs).size === 1) return this.#halt(repeated(first.error, byTask));
      // One check fails for many reasons. If it also fails with no task's change, it is not for any of theirs.
      const checks = first.error.code === "CHECK_FAILED" ? footingChecks(this.context) : [];
      if (checks.length > 0) await this.#requirePass(checks, signal);
      for (const mishap of unexplained) this.#explained.add(mishap);
    };
  }

  #halt(error: Failure): Promise<void> {
    return this.context.ledger.append({ type: "halted", error: { ...error, retryable: false } });
  }
}

function footingChecks(context: Context): Check[] {
  const { tip, base, footing } = context.progress;
  return checksBeforeWork(context, tip === base ? footing : undefined);
}

/** For an agent's result that fails on being replayed: the error to stop with, if the checks fail without it too. */
export async function brokenFooting(context: Context, signal: AbortSignal): Promise<InputError | undefined> {
  const { tip, base } = context.progress;
  const [checks, purpose] = [footingChecks(context), tip === base ? "base" : "probe"] as const;
  if (checks.length === 0) return undefined;
  const result = await inspect(context, { purpose, commit: tip, since: tip, checks }, signal);
  if (!result?.error) return undefined;
  const cure = `"aw logs --checks" shows the output. Cure that, and run again.${purpose === "base" ? ` ${MEANT}` : ""}`;
  const cause = `${result.error.message} That is on ${short(tip)}, before the next result goes back on it`;
  return new InputError("REFUSED", `${cause}, so no result has been discarded. ${cure}`);
}

/** An output without what differs from one run to the next: its task's name, and times, ports and other numbers. */
const essenceOf = (output: string, task: string) => output.replaceAll(task, "").replace(/[\da-f]{7,}|\d+/g, "");

function repeated({ message, last_lines }: Failure, mishaps: readonly Mishap[]): Failure {
  const names = mishaps.slice(0, DEFAULT_PAUSE_AFTER).map(({ attempt }) => attempt.task);
  const summary = `${mishaps.length} tasks in a row failed the same way (${names.join(", ")}). ${message}`;
  return { ...toFailure(runError("REPEATED_FAILURE", summary, { suggestion: RESUME })), last_lines };
}
