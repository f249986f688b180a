import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { commandText, digest, type RunError } from "@aw/evidence";
import { inScope } from "../judge/scope.ts";
import { runError } from "../record/errors.ts";
import type { Setup } from "../request.ts";
import { runCommand, type Site } from "../work/site.ts";

const SLOW_MS = 1000;

/** A tree to work on, and the commit that git inside the worktree shows as HEAD. */
export interface Stage {
  readonly tree: string;
  readonly head: string;
}

/** Readies the worktree for a process: the stage's files, what set-up makes, the copies, and nothing else. */
export async function prepare(site: Site, stage: Stage): Promise<RunError | null> {
  const { worktree, conditions } = site;
  if (!conditions.setup) worktree.kept.drop();
  await worktree.reset(stage.tree);
  const failure = conditions.setup && (await ensureSetUp(site, conditions.setup, stage));
  if (!failure) await handOver(site, stage);
  return failure;
}

async function ensureSetUp(site: Site, setup: Setup, stage: Stage): Promise<RunError | null> {
  const { worktree, conditions } = site;
  const inputs = setup.inputs === null ? stage.tree : setup.inputs.length > 0 && (await worktree.digest(setup.inputs));
  const label = digest(JSON.stringify([setup, inputs, conditions.sandbox?.level]));
  if (worktree.kept.fits(label, stage.tree) && (await worktree.kept.restore())) return null;

  worktree.kept.drop();
  await worktree.reset(stage.tree);
  await handOver(site, stage);
  const slow = setTimeout(() => site.host.onSlowSetup?.(conditions.task, commandText(setup.run)), SLOW_MS);
  const { fault, tail } = await runCommand(withoutHardLinks(site), setup.run, "setup.log").finally(() =>
    clearTimeout(slow),
  );
  if (fault) return runError("SETUP_FAILED", `The setup "${commandText(setup.run)}" ${fault}.`, { output: tail });

  const keep = await keptPaths(site, setup);
  await worktree.kept.record(label, stage.tree, keep, conditions.copy);
  const strays = worktree.kept.paths.filter((path) => !keep.includes(path));
  if (setup.inputs !== null && strays.length > 0) appendFileSync(site.folder.file("setup.log"), whyItRepeats(strays));
  // What set-up did to tracked files is not the task's work.
  await worktree.reset(stage.tree);
  return null;
}

/** One stray file, such as a lockfile that git ignores, costs a whole install for each task and each check. */
function whyItRepeats(strays: readonly string[]): string {
  const named = strays.slice(0, 5).join(", ") + (strays.length > 5 ? ", …" : "");
  return `\naw: setup also made ${named}, so it runs again whenever any file changes. If its "inputs" cover that, add it to "keep".\n`;
}

/** The paths that `keep` names, or matches among what set-up has made. */
async function keptPaths({ worktree }: Site, { keep }: Setup): Promise<string[]> {
  const globs = keep.filter((path) => /[*?{[]/.test(path));
  return [...new Set([...keep, ...(globs.length > 0 ? inScope(await worktree.kept.untracked(), globs) : [])])];
}

/**
 * A file that is linked to a package store changes whenever another worktree links it, which would have every
 * worktree's set-up undo the others'. A task could also write to the store through it.
 */
function withoutHardLinks(site: Site): Site {
  const method = "clone-or-copy";
  const isPnpm = existsSync(join(site.worktree.path, "pnpm-lock.yaml"));
  const pnpm = isPnpm && { npm_config_package_import_method: method, pnpm_config_package_import_method: method };
  const env = { ...pnpm, UV_LINK_MODE: "copy", ...site.conditions.env };
  return { ...site, conditions: { ...site.conditions, env } };
}

async function handOver({ worktree, conditions, host }: Site, { head }: Stage): Promise<void> {
  for (const path of conditions.copy) worktree.copyIn(path, host.copyFrom);
  if (conditions.sandbox) worktree.emptyTemp();
  await worktree.open(head, conditions.blindfold);
}
