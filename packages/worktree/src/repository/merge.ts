import { fields, gitFailed } from "../git/process.ts";
import type { Commit } from "./objects.ts";
import type { Repository } from "./repository.ts";

export type Merge = { readonly tree: string } | { readonly conflicts: string[] };

/** Applies the change that `commit` made to its parent on top of the tree `onto`, as a cherry-pick would. */
export async function merge(repository: Repository, commit: Commit, onto: string): Promise<Merge> {
  // merge-tree finds the base from history. A stand-in with the same parent makes it that parent, related or not.
  const standIn = await repository.objects.writeCommit({ tree: onto, parents: commit.parents, message: "merge\n" });
  return await mergeCommits(repository, standIn.id, commit.id);
}

/** Merges two commits among git's objects, from the base that their history gives. */
export async function mergeCommits(repository: Repository, ours: string, theirs: string): Promise<Merge> {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs];
  const { code, stdout, stderr } = await repository.launcher.git(repository.context, args);
  const [tree, ...conflicts] = fields(stdout);
  if (!tree || (code !== 0 && code !== 1)) throw gitFailed(args, stderr);
  if (code === 0) return { tree };
  // Where a file meets a folder, git names it `path~commit`.
  return { conflicts: conflicts.map((path) => path.replace(`~${ours}`, "").replace(`~${theirs}`, "")) };
}
