import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { GitError } from "../git/error.ts";
import { locateRepository } from "../repository/location.ts";
import type { Repository } from "../repository/repository.ts";
import { Checkout } from "./checkout.ts";
import { inside, remove } from "./paths.ts";

/** A submodule's place in a worktree. It has a checkout if the user has initialised it, and is empty otherwise. */
export interface Submodule {
  readonly path: string;
  readonly checkout?: Checkout;
}

interface Places {
  readonly repository: Repository;
  readonly worktreeRoot: string;
  /** A folder for the submodules' indexes. */
  readonly hostDir: string;
}

/** Fills each submodule, and theirs, from the objects that the user's own checkout of it has. Nothing is fetched. */
export async function populateSubmodules(
  gitlinks: readonly { path: string; commit: string }[],
  places: Places,
): Promise<Submodule[]> {
  const { location, context } = places.repository;
  const submodules: Submodule[] = [];
  for (const { path, commit } of gitlinks) {
    const folder = inside(places.worktreeRoot, path);
    if (!folder || !isFolder(folder)) throw new GitError("UNSAFE_PATH", `The submodule ${path} is not a folder.`);
    if (!existsSync(join(location.root, path, ".git"))) {
      for (const name of readdirSync(folder)) remove(join(folder, name));
      submodules.push({ path });
      continue;
    }
    const { commonDir } = await locateRepository(join(location.root, path), context.env);
    const index = join(places.hostDir, `index-${createHash("sha256").update(path).digest("hex").slice(0, 16)}`);
    const checkout = new Checkout(places.repository, commonDir, folder, index);
    if (!(await checkout.has(commit))) {
      const cure = 'Run "git submodule update --init --recursive".';
      throw new GitError("SUBMODULE_MISSING", `The submodule ${path} lacks commit ${commit}. ${cure}`);
    }
    remove(join(folder, ".git"));
    await checkout.readTree(commit);
    await checkout.clean([]);
    const nested = (await checkout.layout(commit)).gitlinks.map((link) => ({ ...link, path: `${path}/${link.path}` }));
    submodules.push({ path, checkout }, ...(await populateSubmodules(nested, places)));
  }
  return submodules;
}

/** Whether a task changed the submodule. Ignored files, such as build output, do not count. */
export async function isChanged({ path, checkout }: Submodule, worktreeRoot: string): Promise<boolean> {
  const folder = inside(worktreeRoot, path);
  if (!folder || !isFolder(folder)) return true;
  if (!checkout) return readdirSync(folder).length > 0;
  return (await checkout.list("--modified", "--others", "--exclude-standard")).length > 0;
}

const isFolder = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
