import { existsSync } from "node:fs";
import { join } from "node:path";
import { fields, git, gitFailed, tryGit } from "../git/process.ts";
import { type Merge, mergeCommits } from "./merge.ts";
import type { Commit } from "./objects.ts";
import type { Repository } from "./repository.ts";
import { writeBranchCommit } from "./signing.ts";

export type CheckoutMerge =
  | { readonly how: "already" | "fast-forward" | "merge"; readonly into: string; readonly commit: string }
  | { readonly refusal: string };

const UNDER_WAY = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

/**
 * Merges `tip`, which goes by `name`, into the user's branch and checkout, or changes nothing. The merge is made among
 * git's objects and the checkout only fast-forwards to it, so no conflict reaches the user's files, and git refuses as
 * a whole if their uncommitted work is in the way. Commits that the branch has as `copies` are not merged again.
 */
export async function mergeIntoCheckout(
  repository: Repository,
  tip: string,
  name: string,
  message: string,
  copies: readonly string[] = [],
): Promise<CheckoutMerge> {
  const { context } = repository;
  const gitDir = (await git(context, ["rev-parse", "--absolute-git-dir"])).trimEnd();
  for (const [mark, operation] of Object.entries(UNDER_WAY)) {
    // A reftable repository keeps some of these in its tables.
    if (existsSync(join(gitDir, mark)) || (mark.endsWith("_HEAD") && (await repository.objects.readCommit(mark))))
      return { refusal: `A ${operation} is under way here. Finish it, or abort it.` };
  }
  const into = (await git(context, ["branch", "--show-current"])).trimEnd();
  const head = await repository.objects.readCommit("HEAD");
  if (!into || !head || into === name) return { refusal: `Switch to the branch that is to receive ${name}.` };
  if ((await repository.distance(head.id, tip)) === 0) return { how: "already", into, commit: head.id };

  if ((await tryGit(context, ["merge-base", head.id, tip])).code === 1) {
    return { refusal: `${into} shares no history with ${name}. Switch to the branch that the board started from.` };
  }

  const isAhead = (await repository.distance(tip, head.id)) > 0;
  const merged = isAhead ? await mergeAll(repository, [head.id, tip], message, { copies }) : { id: tip };
  if ("conflicts" in merged) {
    const paths = merged.conflicts.join(", ");
    return { refusal: `${name} conflicts with ${into} in ${paths}. To resolve that yourself: git merge ${name}` };
  }
  const commit = merged.id;
  const revived = await revivedBy(repository, head.id, commit);
  if (revived.length > 0) {
    const cure = "Commit the deletion, or undo it.";
    return { refusal: `You have deleted ${revived.join(", ")}, which ${name} would bring back. ${cure}` };
  }
  // A branch's own merge options could turn this into a squash.
  const args = [
    "-c",
    `branch.${into}.mergeoptions=`,
    "merge",
    "--ff-only",
    "--no-autostash",
    "--no-overwrite-ignore",
    "--quiet",
    commit,
  ];
  const { code, stderr } = await tryGit(
    { ...context, env: { ...context.env, GIT_REFLOG_ACTION: `merge ${name}` } },
    args,
  );
  if (code !== 0) return { refusal: stderr.replace(/^(error|fatal): |\nAborting$/g, "") };
  return { how: isAhead ? "merge" : "fast-forward", into, commit };
}

/** The files that the user has deleted and `commit` edits. Git does not count a missing file as work to be kept. */
async function revivedBy({ context }: Repository, head: string, commit: string): Promise<string[]> {
  const paths = async (...args: string[]) => fields(await git(context, args));
  const deleted = new Set(await paths("diff-index", "-z", "--name-only", "--diff-filter=D", head, "--"));
  const edited = await paths("diff-tree", "-r", "-z", "--name-only", "--diff-filter=MT", head, commit, "--");
  return edited.filter((path) => deleted.has(path));
}

/**
 * One commit that has all of `commits` as its parents and merges them, or the paths in which they conflict. One that
 * `isForReading` goes on no branch, and is never signed. The first counts as having the commits `copies`.
 */
export async function mergeAll(
  repository: Repository,
  [first, ...others]: readonly [string, ...string[]],
  message: string,
  { isForReading = false, copies = [] }: { isForReading?: boolean; copies?: readonly string[] } = {},
): Promise<Commit | { readonly conflicts: string[] }> {
  let merged = await repository.objects.readCommit(first);
  if (!merged) throw gitFailed(["merge-tree"], `cannot read ${first}`);
  if (copies.length > 0)
    merged = await repository.objects.writeCommit({ tree: merged.tree, parents: [first, ...copies], message });
  for (const other of others) {
    const result: Merge = await mergeCommits(repository, merged.id, other);
    if ("conflicts" in result) return result;
    merged = await repository.objects.writeCommit({ tree: result.tree, parents: [merged.id, other], message });
  }
  const whole = { tree: merged.tree, parents: [first, ...others], message };
  return isForReading ? repository.objects.writeCommit(whole) : writeBranchCommit(repository, whole);
}
