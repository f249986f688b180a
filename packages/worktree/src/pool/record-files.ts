import type { GitObject } from "../direct/loose-objects.ts";
import type { Recorder } from "../direct/recorder.ts";
import { together } from "../git/together.ts";
import type { Repository } from "../repository/repository.ts";
import type { Checkout } from "./checkout.ts";
import { removeTracked, watchFiltered } from "./conversions.ts";
import { evenOutModes, removeHardLinks } from "./modes.ts";
import { addAll, removeNestedGit } from "./nested-repositories.ts";
import { isUnder } from "./paths.ts";

/** Stores the `parts` of a tree that the repository lacks, and whatever is to share their wait for the disk. */
export type Save<Saved> = (tree: string, parts: readonly GitObject[]) => Promise<Saved>;

/** The files to record. */
interface Files {
  readonly repository: Repository;
  readonly checkout: Checkout;
  /** Without it, git does all the work. */
  readonly recorder: Recorder | undefined;
  /** Those that are known to be tracked. */
  readonly folders: Iterable<string>;
  /** These stay out of the tree. */
  readonly leftOut: readonly string[];
  /** These stay in the folder. */
  readonly kept: readonly string[];
  /** Work for when this process would only wait. */
  meanwhile(): Promise<void>;
}

/** Makes a tree of a checkout's files, compares it with the tree `base`, and removes what is in neither it nor `kept`. */
export async function recordFiles<Saved>(files: Files, base: string, save: Save<Saved>) {
  const recorded = await files.recorder?.record(base, files);
  if (!recorded) return await recordWithGit(files, base, save);
  const { tree, changes, objects, apply } = recorded;
  const [saved] = await together([save(tree, objects), files.meanwhile()]);
  apply();
  return { tree, changes, saved, nestedRepositories: [], removed: [] };
}

async function recordWithGit<Saved>(files: Files, base: string, save: Save<Saved>) {
  const { repository, checkout, folders, leftOut, kept } = files;
  const spared = [...kept, ...leftOut];
  let hasHardLinks = false;
  async function unlock(): Promise<boolean> {
    const evening = await evenOutModes(repository.launcher, checkout.path, spared);
    hasHardLinks = evening.hasHardLinks;
    return evening.hasActed;
  }
  const inTrackedFolders = removeNestedGit(checkout, folders);
  const filtered = watchFiltered(repository, checkout);
  const { nested, converted } = await addAll(checkout, leftOut, unlock);
  const nestedRepositories = [...inTrackedFolders, ...nested];
  const [tree, removed] = await together([checkout.writeTree(), checkout.clean(kept), files.meanwhile()]);
  const [changes, saved] = await together([repository.diffs.changes(base, tree), save(tree, [])]);
  // Checks and later tasks are to see what a checkout of the tree would give, so git writes these files anew.
  const unlike = [...converted, ...(await filtered())].filter((path) => !isUnder(path, spared));
  if (unlike.length > 0) await removeTracked(checkout, unlike);
  if (hasHardLinks) await removeHardLinks(repository.launcher, checkout.path, spared);
  if (hasHardLinks || unlike.length > 0) await checkout.readTree(tree);
  return { tree, changes, saved, nestedRepositories, removed };
}
