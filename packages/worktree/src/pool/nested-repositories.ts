import { existsSync } from "node:fs";
import { join } from "node:path";
import { GitError } from "../git/error.ts";
import type { Checkout } from "./checkout.ts";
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
 * Adds every file, those of nested repositories too, and returns those repositories. `unlock` makes every folder
 * readable, and says whether one was not.
 */
export async function addAll(
  checkout: Checkout,
  leftOut: readonly string[],
  unlock: () => Promise<boolean>,
): Promise<string[]> {
  const [first, unlocked] = await Promise.allSettled([checkout.add(leftOut), unlock()]);
  if (unlocked.status === "rejected") throw unlocked.reason;
  // Git may have met a folder that was still locked. That is rare, so the two run at once and git runs again.
  const isStale = first.status === "rejected" || unlocked.value;
  const metRepository = first.status === "fulfilled" && !first.value;
  if (!metRepository && (!isStale || (await checkout.add(leftOut)))) return [];
  const nested = removeNestedGit(checkout, await checkout.forgetRepositories(leftOut));
  if (nested.length === 0) throw new GitError("GIT_FAILED", "git add met a nested repository that it does not list.");
  return [...nested, ...(await addAll(checkout, leftOut, unlock))];
}
