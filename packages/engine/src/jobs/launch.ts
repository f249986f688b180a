import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@aw/evidence";
import { type Lock, tryLock } from "@aw/journal";
import type { SingleRequest } from "@aw/runner";
import { GitError, hasUncommittedChanges, readBaseline } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { tmuxServerOf } from "../live/tmux-server.ts";
import type { Home } from "../store/places.ts";
import { requireVacant } from "./checkout.ts";
import { jobCalled } from "./find.ts";
import type { JobOrder } from "./order.ts";
import type { JobHost } from "./sandbox.ts";

/** The real path of the folder that a launch names. */
export function folderToLaunchIn(dir: string): string {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(dir);
  throw new InputError("INVALID_ARGUMENT", `${dir} is not a folder. "aw worktree create" makes one to work in.`);
}

/** Reserves a launch's name. Release it once the job is on record. */
export function reserveName(home: Home, name: string): Lock {
  if (name.trim() === "") throw new InputError("INVALID_ARGUMENT", "The run's name is empty. Give it one.");
  const lock = tryLock(join(home.stateDir, "names", `${digest(name).slice(0, 16)}.lock`));
  if (lock && !jobCalled(home, name)) return lock;
  lock?.release();
  throw new InputError(
    "NAME_TAKEN",
    `A run is called "${name}" already. Choose another name, "aw retry" it, or "aw rm" it.`,
  );
}

/** What a launched run has that another job's has not. A retry works on the files as they are. */
export async function launchTerms(
  { home, env }: JobHost,
  { id, spec: { cwd, launch }, earlier }: JobOrder,
): Promise<Pick<SingleRequest, "checkout" | "tmux">> {
  if (!launch) return {};
  const tmux = launch.interactive ? tmuxServerOf(home, env) : undefined;
  const baseline = await readBaseline(cwd, env).catch((error) => {
    throw error instanceof GitError ? new InputError("REFUSED", error.message) : error;
  });
  // Ahead of the refusal of uncommitted changes, which may be the other run's.
  await requireVacant(home, baseline.root, id);
  // An earlier attempt may have put a configuration in a submodule, under which git would run to look inside.
  const dirty = await hasUncommittedChanges(baseline, env, earlier.length > 0 ? baseline.submodules : []);
  if (dirty && earlier.length === 0 && !launch.allow_dirty) {
    const cure = "Commit them, or add --allow-dirty to have them in the run's patch.";
    throw new InputError("REFUSED", `${baseline.root} has uncommitted changes. ${cure}`);
  }
  return { checkout: { baseline, dirty }, tmux };
}
