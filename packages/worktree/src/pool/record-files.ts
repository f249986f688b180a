import type { GitObject } from "../direct/loose-objects.ts";
import type { Recorder } from "../direct/recorder.ts";
import { GitError } from "../git/error.ts";
import { together } from "../git/together.ts";
import type { Change } from "../repository/diffs.ts";
import type { Repository } from "../repository/repository.ts";
import { type Attributes, foldersWithNewRules } from "./attributes.ts";
import type { Checkout } from "./checkout.ts";
import { convertedUnasked, filteredFiles, removeTracked } from "./conversions.ts";
import { evenOutModes, removeHardLinks } from "./modes.ts";
import { addAll, removeNestedGit } from "./nested-repositories.ts";
import { isUnder } from "./paths.ts";

/** Stores the `parts` of a tree that the repository lacks, and whatever is to share their wait for the disk. */
export type Save<Saved> = (tree: string, parts: readonly GitObject[]) => Promise<Saved>;

/** The files to record. */
interface Files {
  readonly repository: Repository;
  readonly checkout: Checkout;
  readonly attributes: Attributes;
  /** When a process was handed them, if that is known. */
  readonly givenAtMs: number | undefined;
  /** These it asked git to convert. */
  readonly renormalized: readonly string[];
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
  return { tree, changes, saved, nestedRepositories: [], removed: [], checkoutFault: undefined };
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
  const { nested, converted } = await addAll(checkout, leftOut, unlock);
  const nestedRepositories = [...inTrackedFolders, ...nested];
  const [added, removed] = await together([checkout.writeTree(), checkout.clean(kept), files.meanwhile()]);
  const { tree, changes, saved } = await saveAsMeant(files, base, added, save);
  const checkoutFault = await rewriteUnlike(files, { tree, changes, converted, hasHardLinks }).catch(faultOf);
  return { tree, changes, saved, nestedRepositories, removed, checkoutFault };
}

interface Recorded {
  readonly tree: string;
  readonly changes: readonly Change[];
  readonly converted: readonly string[];
  readonly hasHardLinks: boolean;
}

/** Checks and later tasks are to see what a checkout of the tree would give, so git writes anew what may differ. */
async function rewriteUnlike(files: Files, { tree, changes, converted, hasHardLinks }: Recorded): Promise<undefined> {
  const { repository, checkout, attributes, givenAtMs, renormalized } = files;
  const spared = [...files.kept, ...files.leftOut];
  const filtered = await filteredFiles(repository, checkout, attributes.words, givenAtMs);
  const unlike = new Set([...converted, ...renormalized, ...filtered].filter((path) => !isUnder(path, spared)));
  if (unlike.size > 0) await removeTracked(checkout, (path) => unlike.has(path));
  if (hasHardLinks) await removeHardLinks(repository.launcher, checkout.path, spared);
  if (hasHardLinks || unlike.size > 0) await checkout.readTree(tree);
  await attributes.follow(tree, foldersWithNewRules(changes));
}

/** The tree is saved by then, and must not be lost with the error. */
function faultOf(error: unknown): string {
  if (!(error instanceof GitError)) throw error;
  return error.message;
}

/** Saves the tree `added`, less any conversion of a file that the process left alone. That is rare, so it saves first. */
async function saveAsMeant<Saved>(files: Files, base: string, added: string, save: Save<Saved>) {
  const { repository, checkout, givenAtMs } = files;
  async function saveTree(tree: string) {
    const [changes, saved] = await together([repository.diffs.changes(base, tree), save(tree, [])]);
    return { tree, changes, saved };
  }
  const first = await saveTree(added);
  const asked = new Set(files.renormalized);
  const others = first.changes.filter(({ path }) => !asked.has(path));
  const hasNewRules = foldersWithNewRules(first.changes).length > 0;
  const unasked = await convertedUnasked(checkout, base, others, hasNewRules, givenAtMs);
  if (unasked.length === 0) return first;
  await checkout.track(unasked);
  return await saveTree(await checkout.writeTree());
}
