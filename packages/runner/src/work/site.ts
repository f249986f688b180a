import type { Command } from "@aw/evidence";
import { argvOf } from "@aw/evidence";
import { childEnvironment, type ProcessRef, type ProcessResult, runProcess, type Sandbox } from "@aw/subagent";
import { lendersOf, type Worktree } from "@aw/worktree";
import { recordEvent } from "../record/events.ts";
import type { RunFolder } from "../record/folder.ts";
import type { Conditions, Host } from "../request.ts";
import type { Patrol } from "../supervisor/patrol.ts";
import { secretsOf } from "./secrets.ts";

/** With a `patrol`, a host's runs can be steered, and are supervised. They then use `live/` beside `runsDir`. */
export interface LiveHost extends Host {
  readonly patrol?: Patrol;
}

/** A leased worktree, and all that it takes to run a task's processes in it. */
export interface Site {
  readonly runId: string;
  readonly host: LiveHost;
  readonly conditions: Conditions;
  readonly worktree: Worktree;
  readonly folder: RunFolder;
  readonly signal: AbortSignal;
}

/** What a task's processes get besides the allowlisted environment. */
export function taskVariables({ env, task, attempt }: Conditions): Record<string, string> {
  return { ...env, AW_TASK_ID: task, AW_ATTEMPT: String(attempt) };
}

export const commandEnvironment = (host: Host, conditions: Conditions) =>
  childEnvironment(host.env, taskVariables(conditions));

/** The options that every process at a site shares, agent or command. */
export function processOptions({ runId, host, conditions, worktree, folder, signal }: Site, log: string) {
  const objects = worktree.borrowedObjects(conditions.blindfold);
  const sandbox: Sandbox | undefined = conditions.sandbox
    ? {
        ...conditions.sandbox,
        writable: [worktree.path, ...conditions.sandbox.writable],
        readable: [objects, ...lendersOf(objects), ...conditions.sandbox.readable],
        temp: worktree.temp,
      }
    : undefined;
  const secrets = secretsOf(host, conditions);
  return {
    runId,
    cwd: worktree.path,
    timeoutMs: conditions.timeoutMs,
    signal,
    sandbox,
    secrets,
    ...recordedIn(folder, log),
  };
}

/** The options that put a process and its output on a run's record. */
export const recordedIn = (folder: RunFolder, log: string) => ({
  log: folder.file(log),
  onSpawn: (process: ProcessRef) => recordEvent(folder, { type: "spawned", log, process }),
});

/** Runs a command to its end. `fault` says how it failed, and is undefined if it did not. */
export async function runCommand(site: Site, command: Command, log: string) {
  const env = commandEnvironment(site.host, site.conditions);
  const options = processOptions(site, log);
  const sandbox = options.sandbox && { ...options.sandbox, isOffline: site.conditions.areCommandsOffline };
  const result = await runProcess({ argv: argvOf(command), env, ...options, sandbox });
  return { ...result, fault: faultOf(result, site.conditions.timeoutMs) };
}

/** How a process failed, as the end of a sentence. Undefined if it did not. */
export function faultOf({ ending, exitCode, signal, tail }: ProcessResult, timeoutMs: number): string | undefined {
  return {
    exited: exitCode === 0 ? undefined : signal ? `was killed by ${signal}` : `exited with ${exitCode}`,
    timeout: `ran past its timeout of ${timeoutMs / 1000} s`,
    stopped: "was stopped",
    overflow: "printed more than the limit on output",
    unstartable: `could not start: ${tail.trim().replace(/\.$/, "")}`,
  }[ending];
}
