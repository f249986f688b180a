import { heldAsCopies } from "@aw/worktree";
import type { Context } from "../loop/context.ts";
import { RUN_TRAILER } from "../store/places.ts";

/**
 * The runs whose changes the commit `base` holds, though it may not name them: a person squashed them under a message
 * of their own. A replay would conflict with any later edit of their lines, and have agents do them again.
 */
export async function runsSquashedInto({ project, progress, host }: Context, base: string): Promise<string[]> {
  const earlier = (await host.repository.distance(base, progress.base)) === 0 ? [...progress.merged] : [];
  const landings = [...progress.landings.values()].map(({ landing }) => landing);
  const tips = landings.flatMap(({ commit }) => commit ?? []);
  if (tips.length === 0) return earlier;
  const held = new Set(await heldAsCopies(project.location, project.env, base, { tips, key: RUN_TRAILER }));
  return [...earlier, ...landings.flatMap(({ run, commit }) => (commit && held.has(commit) ? run : []))];
}
