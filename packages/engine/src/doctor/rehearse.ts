import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Check, commandText, loadSigningKey, type Outcome } from "@aw/evidence";
import { tryLock } from "@aw/journal";
import { type Conditions, closeSlots, type Host, LogReader, newId, RunFolder, readsChanges, recheck } from "@aw/runner";
import { blockedPaths, childEnvironment } from "@aw/subagent";
import { removePath, WorktreePool } from "@aw/worktree";
import { findStart } from "../base/start.ts";
import { short } from "../display/figures.ts";
import { InputError } from "../input/error.ts";
import { variablesOf } from "../loop/context.ts";
import { sandboxOnOffer } from "../loop/sandboxing.ts";
import { DEFAULT_TIMEOUT_MS, type Plan } from "../plan/plan.ts";
import type { RunOptions } from "../run/run-plan.ts";
import { openRepository } from "../status/repository.ts";
import { keyFileOf, placesAt, runsDirOf, SNAPSHOT_REFS } from "../store/places.ts";
import { toFailure } from "../store/records.ts";
import type { Finding } from "./examine.ts";

/** Does nothing, so that a plan with no checks still has its set-up run. */
const NO_CHECK = ["true"];
const MOST_OUTPUT = 2 ** 22;

/**
 * Runs a plan's set-up, checks and final checks on its base, in the sandbox that its tasks would get. It calls no
 * agent, makes no board, and leaves nothing behind.
 */
export async function rehearse(
  plan: Plan,
  { project, config, signal = new AbortController().signal }: Pick<RunOptions, "project" | "config" | "signal">,
): Promise<Finding[]> {
  const { settings } = plan;
  const places = placesAt(join(project.stateDir, "rehearsal"));
  mkdirSync(project.stateDir, { recursive: true, mode: 0o700 });
  using lock = tryLock(`${places.dir}.lock`);
  if (!lock) throw new InputError("BOARD_BUSY", 'Another "aw doctor PLAN" is running. Wait for it to end.');
  removePath(places.dir);

  const { env } = project;
  await using repository = await openRepository({ project, places });
  const { commit } = await findStart(plan, {}, repository, undefined);
  const wanted = [...settings.checks, ...(settings.finalChecks ?? [])];
  const checks = wanted.filter((check) => !readsChanges(check));
  const conditions: Conditions = {
    board: plan.name,
    task: "(doctor)",
    attempt: 1,
    timeoutMs: DEFAULT_TIMEOUT_MS,
    setup: settings.setup,
    slot: settings.slot,
    copy: settings.copy,
    env: variablesOf(settings.env, env),
    checks: checks.length > 0 ? checks : [NO_CHECK],
    sandbox: await sandboxOnOffer({ project, places, config }, plan.source, plan.tasks),
  };
  const host: Host = {
    repository,
    env,
    runsDir: runsDirOf(project),
    snapshotRefs: SNAPSHOT_REFS,
    worktrees: new WorktreePool(repository, places.worktrees),
    key: await loadSigningKey(keyFileOf(project)),
  };
  const id = newId();
  const folder = new RunFolder(host.runsDir, id);
  try {
    const { outcome } = await recheck({ ...conditions, id, run: id, commit }, host, signal);
    const sandbox = conditions.sandbox?.level ?? "none, since the plan has no sandboxed agent";
    return [
      { name: "plan", level: "ok", detail: `${plan.name}, on ${short(commit.id)}; sandbox: ${sandbox}` },
      ...setUpFindings(plan, outcome),
      ...wanted.map((check) => checkFinding(plan, check, outcome, checks.indexOf(check))),
      ...(await blockedIn(folder, conditions, host, places.worktrees, outcome.error ? "error" : "warning")),
    ];
  } finally {
    await closeSlots(host);
    for (const dir of [folder.dir, places.dir]) removePath(dir);
  }
}

const explained = (error: NonNullable<Outcome["error"]>) => [error.message, ...toFailure(error).last_lines].join(" │ ");

function setUpFindings({ settings }: Plan, { error }: Outcome): Finding[] {
  if (error && error.code !== "CHECK_FAILED") return [{ name: "setup", level: "error", detail: explained(error) }];
  const commands = [settings.slot?.setup, settings.setup?.run].flatMap((command) => (command ? [command] : []));
  return commands.map((command) => ({ name: "setup", level: "ok", detail: commandText(command) }));
}

/** `index` is its place among those that were to run. */
function checkFinding({ settings }: Plan, check: Check, { checks, error }: Outcome, index: number): Finding {
  const [name, text, result] = ["check", commandText(check), checks[index]];
  if (index < 0) return { name, level: "ok", detail: `${text}: not run, since nothing has changed yet` };
  if (!result) return { name, level: "warning", detail: `${text}: not reached` };
  if (error && !result.passed)
    return { name, level: settings.fixesChecks ? "warning" : "error", detail: explained(error) };
  if (result.flaky) return { name, level: "warning", detail: `${text}: flaky. It failed, and then passed` };
  return { name, level: "ok", detail: `${text}: passed in ${(result.duration_ms / 1000).toFixed(1)} s` };
}

async function blockedIn(
  folder: RunFolder,
  { sandbox }: Conditions,
  { env }: Host,
  pool: string,
  level: Finding["level"],
): Promise<Finding[]> {
  if (!sandbox) return [];
  let output = "";
  for await (const { text } of new LogReader(folder).read()) output = (output + text).slice(-MOST_OUTPUT);
  const confined = { ...sandbox, writable: [pool, ...sandbox.writable], temp: pool };
  return blockedPaths(output, confined, childEnvironment(env)).map(({ path, needs }) => {
    const cure = `To allow that, add it${needs === "writable" ? " or its folder" : ""} to "${needs}" under [sandbox] in the configuration.`;
    return {
      name: "blocked",
      level,
      detail: `The sandbox ${needs === "writable" ? "forbids writing" : "hides"} ${path}. ${cure}`,
    };
  });
}
