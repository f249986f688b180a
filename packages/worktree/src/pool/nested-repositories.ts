import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GitError } from "../git/error.ts";
import { leadsToPipe } from "../git/piped-repository.ts";
import type { Checkout } from "./checkout.ts";
import { checkoutModes } from "./modes.ts";
import { inside, remove } from "./paths.ts";

/**
 * Removes the `.git` of each of these folders that has one, and returns those folders. Git passes over a `.git` in a
 * tracked folder: it neither reports nor cleans it.
 */
export function removeNestedGit({ path }: Checkout, folders: Iterable<string>): string[] {
  const nested = [...folders].filter(
    (folder) => existsSync(`${path}/${folder}/.git`) && inside(path, `${folder}/.git`),
  );
  for (const folder of nested) remove(join(path, folder, ".git"));
  return nested;
}

/**
 * Puts an empty repository in place of one that leads git to a pipe, so that git names it as it would any other.
 * Only the `.git` in the folder is touched, and nothing that it points to.
 */
export function disarmRepository(folder: string): void {
  const dotGit = join(folder, ".git");
  if (!leadsToPipe(dotGit)) return;
  // The task may have locked it.
  chmodSync(folder, checkoutModes().wide);
  remove(dotGit);
  for (const name of ["objects", "refs"]) mkdirSync(join(dotGit, name), { recursive: true });
  writeFileSync(join(dotGit, "HEAD"), "ref: refs/heads/none\n");
}

/**
 * Adds every file, those of `nested` repositories too. `unlock` makes every folder readable and removes pipes, and says
 * whether there was anything to do.
 */
export async function addAll(
  checkout: Checkout,
  leftOut: readonly string[],
  unlock: () => Promise<boolean>,
): Promise<{ nested: string[]; converted: string[] }> {
  // That is rare, so the two run at once, and git runs again if it may have met an obstacle.
  const [first, unlocked] = [checkout.add(leftOut), unlock()];
  const [early] = await Promise.allSettled([first, unlocked]);
  const last = await ((await unlocked) ? checkout.add(leftOut) : first);
  const converted = [...(early.status === "fulfilled" ? early.value.converted : []), ...last.converted];
  if (!last.hasMetRepository) return { nested: [], converted };
  const nested = removeNestedGit(checkout, await checkout.forgetRepositories(leftOut));
  if (nested.length === 0) throw new GitError("GIT_FAILED", "git add met a nested repository that it does not list.");
  const rest = await addAll(checkout, leftOut, unlock);
  return { nested: [...nested, ...rest.nested], converted: [...converted, ...rest.converted] };
}
