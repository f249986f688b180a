// A package cache that trials shared would carry one arm's work, or its damage, to the next.
import { constants, existsSync, renameSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { digest } from "@aw/evidence";
import { removePath, type Worktree } from "@aw/worktree";
import type { RunRequest } from "../request.ts";
import type { Site } from "../work/site.ts";

/** The work may have tampered with its caches, so the commands that see the hidden files have their own. */
export const examCachesOf = (caches: string): string => `${caches}-exam`;

const seedOf = (caches: string) => join(dirname(caches), "set-up");

/**
 * For a trial, the request with caches that hold only what set-up put there. They belong to the worktree, because what
 * set-up leaves in it, such as pnpm's `node_modules`, remembers their path.
 */
export async function withOwnCaches(request: RunRequest, worktree: Worktree): Promise<RunRequest> {
  const { exam, sandbox } = request;
  if (!exam || !sandbox?.caches) return request;
  const caches = join(sandbox.caches, digest(worktree.path).slice(0, 12), "work");
  await replace(caches, seedOf(caches));
  return { ...request, sandbox: { ...sandbox, caches } };
}

/** For a trial that is set up and has not begun: keeps the caches for later trials, and gives its exam a copy. */
export async function keepSetUpCaches({ conditions, folder }: Site, { exam, continues, files }: RunRequest) {
  const caches = conditions.sandbox?.caches;
  if (!exam || !caches) return;
  const wasSetUpOnBase = !continues && !files && existsSync(folder.file("setup.log"));
  if (wasSetUpOnBase) await replace(seedOf(caches), caches);
  if (exam.hidden) await replace(examCachesOf(caches), caches);
}

/** Leaves a whole copy of `source` or nothing, wherever it is killed. */
async function replace(target: string, source: string): Promise<void> {
  const partial = `${target}.partial`;
  removePath(partial);
  if (existsSync(target)) renameSync(target, partial);
  removePath(partial);
  if (!existsSync(source)) return;
  const exactly = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };
  await cp(source, partial, { ...exactly, mode: constants.COPYFILE_FICLONE });
  renameSync(partial, target);
}
