import { lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fields, git, tryGit } from "../git/process.ts";
import { ancestors } from "../pool/paths.ts";
import type { Change } from "../repository/diffs.ts";
import { type Merge, mergeCommits } from "../repository/merge.ts";
import type { Commit } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { copyIndex } from "./scratch-index.ts";

/** The user's files in an index of our own, which goes when this is disposed of. */
async function stage(repository: Repository, leftOut: readonly string[]) {
  const { cwd, env } = repository.context;
  const index = (await git({ cwd, env }, ["rev-parse", "--path-format=absolute", "--git-path", "index"])).trimEnd();
  const scratch = mkdtempSync(join(tmpdir(), "aw-index-"));
  const dispose = () => rmSync(scratch, { recursive: true, force: true });
  try {
    const context = { cwd, env: { ...env, GIT_INDEX_FILE: copyIndex(index, scratch) } };
    // "git add" would do, but that it fails when told to leave out a path that is ignored anyway.
    const query = ["ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", "."];
    const listed = fields(await git(context, [...query, ...leftOut.map((path) => `:(exclude)${path}`)]));
    // What git lists as a folder is another repository.
    const paths = listed.filter((path) => !path.endsWith("/")).map((path) => `${path}\0`);
    await git(context, ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], paths.join(""));
    return { context, tree: (await git(context, ["write-tree"])).trimEnd(), [Symbol.dispose]: dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}

/**
 * The tree of the user's files as they are now, staged, unstaged or untracked. Ignored files are not in it, nor are
 * unstaged changes that match the patterns `leftOut`. Their index is only read.
 */
export async function snapshotWorkingTree(repository: Repository, leftOut: readonly string[] = []): Promise<string> {
  using staged = await stage(repository, leftOut);
  return staged.tree;
}

export type Applied =
  | {
      /** Those that it wrote or removed. None if the files had the change already. */
      readonly paths: string[];
      /** Whether the files are now exactly those of the tip. */
      readonly isExact: boolean;
    }
  | { readonly refusal: string };

/** A change that is to be made in the user's files. */
export interface Applicable {
  readonly base: Commit;
  /** A descendant of `base`. */
  readonly tip: Commit;
  /** Commits whose work the user's branch has. It is not made again, so what they have done to it since stays. */
  readonly held?: readonly string[];
  /** A tip that was applied before. It counts as held if the files still have all of it. */
  readonly applied?: Commit | undefined;
}

/**
 * Makes the change from `base` to `tip` in the user's files, around their own edits, or changes nothing. Their HEAD
 * and index stay as they are. `leftOut` is as for the snapshot that `base` may be.
 */
export async function applyToWorkingTree(
  repository: Repository,
  { base, tip, held = [], applied }: Applicable,
  leftOut: readonly string[] = [],
): Promise<Applied> {
  const { objects, diffs, location } = repository;
  using staged = await stage(repository, leftOut);
  async function mergeIn({ id }: Commit, others: readonly string[]): Promise<Merge> {
    const parents = [...new Set([base.id, ...others])];
    const files = await objects.writeCommit({ tree: staged.tree, parents, message: "apply\n" });
    return await mergeCommits(repository, files.id, id);
  }
  const again = applied && (await mergeIn(applied, held));
  const isStillThere = applied && again && "tree" in again && again.tree === staged.tree;
  const merged = await mergeIn(tip, isStillThere ? [...held, applied.id] : held);
  if ("conflicts" in merged) {
    const cure = 'To have it made again on your files as they are now, run the plan with "--from-working-tree".';
    return { refusal: `The change conflicts with your files in ${merged.conflicts.join(", ")}. ${cure}` };
  }
  const changes = await diffs.changes(staged.tree, merged.tree);
  const obstacles = inTheWay(location.root, changes);
  if (obstacles.length > 0) {
    return { refusal: `It would overwrite ${obstacles.join(", ")}, which git does not track. Move that aside.` };
  }
  // Git looks at every file before it writes any, and refuses if one has changed since the snapshot.
  await tryGit(staged.context, ["update-index", "-q", "--refresh"]);
  const { code, stderr } = await tryGit(staged.context, ["read-tree", "-m", "-u", staged.tree, merged.tree]);
  if (code !== 0) return { refusal: stderr.replace(/^(error|fatal): /gm, "") };
  return { paths: changes.map(({ path }) => path), isExact: merged.tree === tip.tree };
}

/** The files that no snapshot holds and that new ones would replace. Git takes an ignored file to be expendable. */
function inTheWay(root: string, changes: readonly Change[]): string[] {
  const pathsThatAre = (kind: Change["kind"]) => changes.flatMap((change) => (change.kind === kind ? change.path : []));
  const isFolder = (path: string) => lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory();
  const filesAt = (path: string): string[] => {
    if (isFolder(path)) return readdirSync(join(root, path)).flatMap((name) => filesAt(`${path}/${name}`));
    return isFolder(path) === false ? [path] : [];
  };
  const deleted = new Set(pathsThatAre("deleted"));
  const found = pathsThatAre("added").flatMap(
    (path) => ancestors(path).find((above) => isFolder(above) === false) ?? filesAt(path),
  );
  // A file system that ignores letter case finds a renamed file under its new name.
  const renamed = new Set([...deleted].map((path) => lstatSync(join(root, path), { throwIfNoEntry: false })?.ino));
  return [...new Set(found)].filter((path) => !deleted.has(path) && !renamed.has(lstatSync(join(root, path)).ino));
}
