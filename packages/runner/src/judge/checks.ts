import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Check, type CheckResult, commandText, type RunError, termsOf } from "@aw/evidence";
import type { Change } from "@aw/worktree";
import { prepare, type Stage } from "../prepare/setup.ts";
import { runError } from "../record/errors.ts";
import { runCommand, type Site } from "../work/site.ts";
import { unlistedFor, withChanges } from "./changed-files.ts";
import { holdLock } from "./locks.ts";

/** What a shell says of a command that it cannot find or execute. */
const CANNOT_RUN = [126, 127];

export interface Checked {
  readonly checks: CheckResult[];
  readonly error: RunError | null;
}

/** Someone has deleted the worktree, which says nothing about the work. */
const isLost = ({ worktree }: Site) => !existsSync(join(worktree.path, ".git"));

/** Runs the checks in order on the stage's files alone, up to the first that fails twice. They are told of `changes`. */
export async function runChecks(site: Site, stage: Stage, changes: readonly Change[]): Promise<Checked> {
  const told = withChanges(site, changes);
  const checks: CheckResult[] = [];
  for (const [index, check] of site.conditions.checks.entries()) {
    // A formatter must not repair the files for the next check, yet a build's ignored output is there for the tests.
    const ready = async () =>
      index === 0 || isLost(site)
        ? prepare(site, stage)
        : site.worktree.restore(stage.tree, site.conditions.copy).then(() => null);
    const { result, error } = await runCheck(told, check, `check-${index + 1}`, ready);
    if (result) checks.push(result);
    if (error) return { checks, error };
  }
  return { checks, error: null };
}

async function runCheck(
  site: Site,
  check: Check,
  name: string,
  ready: () => Promise<RunError | null>,
): Promise<{ result?: CheckResult; error: RunError | null }> {
  const { run: command, lock, timeoutMs = site.conditions.timeoutMs } = termsOf(check);
  const failure = (fault: string, details?: Partial<RunError>) =>
    runError("CHECK_FAILED", `The check "${commandText(command)}" ${fault}.`, details);
  const unlisted = unlistedFor(site, check);
  if (unlisted) {
    const suggestion = `Read the file instead: xargs -0 COMMAND < "$${unlisted}_NUL"`;
    const fault = `reads ${unlisted}, which cannot hold so many paths, or one with a line break`;
    return { error: failure(fault, { suggestion, retryable: false }) };
  }
  const obstacle = await ready();
  if (obstacle) return { error: obstacle };
  using held = lock === undefined ? undefined : await holdLock(site.host, lock, site.signal);
  if (lock !== undefined && !held) return { error: failure("was stopped") };

  const timed = { ...site, conditions: { ...site.conditions, timeoutMs } };
  const once = async (log: string) => ({ ...(await runCommand(timed, command, log)), log });
  const first = await once(`${name}.log`);
  const wasLost = first.fault !== undefined && isLost(site);
  const mayBeChance =
    wasLost || (["exited", "timeout"].includes(first.ending) && !CANNOT_RUN.includes(first.exitCode ?? 0));
  const isRepeated = first.fault && mayBeChance && !site.signal.aborted && !(await ready());
  const { fault, tail, exitCode, durationMs, log } = isRepeated ? await once(`${name}-again.log`) : first;
  const result: CheckResult = {
    command,
    passed: !fault,
    ...(first.fault && !fault && !wasLost && { flaky: true }),
    exit_code: exitCode,
    duration_ms: Math.round(durationMs),
    log,
  };
  return { result, error: fault ? failure(fault, { output: tail }) : null };
}
