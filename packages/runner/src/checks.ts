import { type CheckResult, commandText, type RunError } from "@aw/evidence";
import { runError } from "./errors.ts";
import { prepare, type Stage } from "./setup.ts";
import { runCommand, type Site } from "./site.ts";

export interface Checked {
  readonly checks: CheckResult[];
  readonly error: RunError | null;
}

/** Runs the checks in order on the stage's files alone, up to the first that fails. */
export async function runChecks(site: Site, stage: Stage): Promise<Checked> {
  const checks: CheckResult[] = [];
  for (const [index, command] of site.conditions.checks.entries()) {
    if (index === 0) {
      const error = await prepare(site, stage);
      if (error) return { checks, error };
    } else {
      // A formatter must not repair the files for the next check, yet a build's ignored output is there for the tests.
      await site.worktree.restore(stage.tree, site.conditions.copy);
    }
    const log = `check-${index + 1}.log`;
    const { fault, tail, exitCode, durationMs } = await runCommand(site, command, log);
    checks.push({ command, passed: !fault, exit_code: exitCode, duration_ms: Math.round(durationMs), log });
    if (fault) {
      const message = `The check "${commandText(command)}" ${fault}.`;
      return { checks, error: runError("CHECK_FAILED", message, { output: tail }) };
    }
  }
  return { checks, error: null };
}
