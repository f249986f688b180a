import { holdsWork } from "@aw/worktree";
import type { Context } from "../loop/context.ts";
import { isSeparate } from "../stacks/branches.ts";
import { RUN_TRAILER } from "../store/places.ts";

/** Each takes a few git commands. A squash is of what had landed when a person last looked, so it is among the latest. */
const MOST_TRIED = 50;

/**
 * The runs whose changes the commit `base` holds, though it does not name them: a person squashed them under a message
 * of their own. A replay would conflict with any later edit of their lines, and have agents do them again.
 */
export async function runsSquashedInto({ project, progress, host }: Context, base: string, named: readonly string[]) {
  const runs = (await host.repository.distance(base, progress.base)) === 0 ? [...progress.merged] : [];
  const known = new Set(named);
  const landed = [...progress.landings.values()]
    .flatMap(({ landing: { run, commit } }) => (commit && !known.has(run) ? { run, commit } : []))
    .reverse();
  for (const [index, { run, commit }] of landed.slice(0, MOST_TRIED).entries()) {
    const work = { tips: [commit], trailer: { key: RUN_TRAILER, values: [] } };
    if (!(await holdsWork(project.location, project.env, base, work))) continue;
    // On one branch, a commit holds all that landed before it.
    if (!isSeparate(progress)) return [...runs, ...landed.slice(index).map(({ run }) => run)];
    runs.push(run);
  }
  return runs;
}
