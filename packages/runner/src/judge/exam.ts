import { writeFileSync } from "node:fs";
import {
  EXAM_FILE,
  EXAM_RESULTS_FILE,
  type Exam,
  type ExamResults,
  type RunError,
  readPlainFile,
  type WorkReport,
} from "@aw/evidence";
import { countTokens } from "@aw/subagent";
import { removePath } from "@aw/worktree";
import { prepare, type Stage } from "../prepare/setup.ts";
import { examCachesOf } from "../prepare/trial-caches.ts";
import { runError } from "../record/errors.ts";
import type { RunFolder } from "../record/folder.ts";
import type { RunRequest } from "../request.ts";
import { runCommand, type Site } from "../work/site.ts";

const JUNIT_LIMIT = 64 * 2 ** 20;
// Linux starts no process that has a variable of 128 KiB.
const LIST_LIMIT = 100_000;

const record = (folder: RunFolder, name: string, value: Exam | ExamResults) =>
  writeFileSync(folder.file(name), `${JSON.stringify(value, null, 2)}\n`);

/** Puts the exam on record before the work starts. */
export const recordExam = (folder: RunFolder, exam: Exam): void => record(folder, EXAM_FILE, exam);

/** Runs all of the exam's commands on the stage's files, whatever each gives. It fails only by being cut short. */
export async function sitExam(site: Site, stage: Stage, exam: Exam): Promise<RunError | null> {
  // Set-up runs before the hidden files are there, so that nothing it keeps for later tasks is made from them.
  const obstacle = site.signal.aborted ? null : await prepare(site, stage);
  const results = obstacle ? [] : await runCommands(site, stage, exam);
  if (site.signal.aborted) return runError("SUBAGENT_STOPPED", "Its exam was stopped.");
  record(site.folder, EXAM_RESULTS_FILE, {
    schema: "aw/exam-results/v1",
    obstacle: obstacle?.message ?? null,
    results,
  });
  return null;
}

async function runCommands(site: Site, stage: Stage, { commands, hidden }: Exam): Promise<ExamResults["results"]> {
  const { worktree, conditions } = site;
  const publicFirst = [...commands.entries()].sort(([, a], [, b]) => Number(b.is_public) - Number(a.is_public));
  const results: ExamResults["results"] = [];
  for (const [turn, [index, question]] of publicFirst.entries()) {
    if (site.signal.aborted) break;
    if (turn > 0) await worktree.restore(stage.tree, conditions.copy);
    const overlay = question.is_public ? null : hidden;
    if (overlay) await worktree.overlay(overlay.tree, overlay.removed);
    results[index] = await ask(overlay ? withHidden(site, overlay.paths) : site, question, `exam-${index + 1}`);
  }
  return results;
}

function withHidden(site: Site, paths: readonly string[]): Site {
  const { sandbox, env } = site.conditions;
  const list = paths.join("\n");
  const conditions = {
    ...site.conditions,
    env: { ...env, AW_HIDDEN_FILES: Buffer.byteLength(list) <= LIST_LIMIT ? list : "" },
    sandbox: sandbox && { ...sandbox, caches: sandbox.caches && examCachesOf(sandbox.caches) },
  };
  return { ...site, conditions };
}

async function ask(site: Site, { command, junit }: Exam["commands"][number], name: string) {
  // The work may have left a report of its own there.
  if (junit) removePath(site.worktree.pathOf(junit));
  const log = `${name}.log`;
  const { fault, exitCode, durationMs } = await runCommand(site, command, log);
  const path = junit && site.worktree.pathOf(junit);
  const report = path ? readPlainFile(path, JUNIT_LIMIT) : "is missing";
  const copy = typeof report === "string" ? null : `${name}.xml`;
  if (copy) writeFileSync(site.folder.file(copy), report);
  return { command, passed: !fault, exit_code: exitCode, duration_ms: Math.round(durationMs), log, junit: copy };
}

/** An agent that has used up its share of a budget carries on with another. One that has reached its `cap` has failed. */
export function withCap(error: RunError | null, { cost_usd, usage }: WorkReport, cap: RunRequest["cap"]) {
  if (error?.code !== "BUDGET_EXHAUSTED" || !cap) return error;
  const reached = (spent: number | null, most: number | null) => spent !== null && most !== null && spent >= most;
  if (!reached(cost_usd, cap.usd) && !reached(usage && countTokens(usage), cap.tokens)) return error;
  return runError("TRIAL_BUDGET_SPENT", "The agent used up the budget of its trial.", { retryable: false });
}
