import { existsSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { hasUncommittedChanges, type LinkedWorktree, LinkedWorktrees } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { listJobs } from "../jobs/list.ts";
import { boardsDirOf, type Project, slug } from "../store/places.ts";

const MOST_NAMED = 5;

const refuse = (message: string) => new InputError("REFUSED", message);

const worktreesOf = ({ location, env }: Project) => new LinkedWorktrees(location, env);

const usualPlace = (project: Project, ticket: string) => ({
  path: join(project.stateDir, "worktrees", basename(boardsDirOf(project)), slug(ticket)),
  branch: `impl/${slug(ticket)}`,
});

/** The repository's linked worktrees. */
export const listWorktrees = (project: Project): Promise<LinkedWorktree[]> => worktreesOf(project).list();

/** Makes a worktree for a ticket, on a new branch. */
export async function createWorktree(
  project: Project,
  ticket: string,
  given: { base?: string; dest?: string; branch?: string; allowDirty?: boolean },
): Promise<LinkedWorktree> {
  if (!slug(ticket)) throw refuse(`"${ticket}" has no letter or digit to name a folder by. Choose another ticket.`);
  const [worktrees, usual] = [worktreesOf(project), usualPlace(project, ticket)];
  const { base = "HEAD", dest = usual.path, branch = usual.branch } = given;
  const [path, commit] = [resolve(dest), await worktrees.resolve(base)];
  if (!commit) throw refuse(`"${base}" is not a commit. Name a branch, a tag or a commit to start from.`);
  if (!(await worktrees.isBranchName(branch))) throw refuse(`git takes no branch called "${branch}". Choose another.`);
  if (await worktrees.resolve(`refs/heads/${branch}`))
    throw refuse(`The branch ${branch} exists. Give another with --branch.`);
  if (existsSync(path)) throw refuse(`${path} exists. Give another folder with --dest.`);
  if (!given.allowDirty && (await hasUncommittedChanges(project.location, project.env))) {
    throw refuse(
      "Your checkout has uncommitted changes, which the worktree would lack. Commit them, or add --allow-dirty.",
    );
  }
  await worktrees.add({ path, branch, commit });
  return { path: realpathSync(path), branch, commit };
}

/** Removes the worktree of that ticket, branch or path. Without `force`, only if nothing is lost with it. */
export async function removeWorktree(
  project: Project,
  name: string,
  { force, deleteBranch }: { force?: boolean; deleteBranch?: boolean },
): Promise<LinkedWorktree> {
  const [worktrees, usual] = [worktreesOf(project), usualPlace(project, name)];
  const paths = [name, usual.path].map((path) => (existsSync(path) ? realpathSync(path) : path));
  const all = await worktrees.list();
  const found =
    all.find(({ path }) => paths.includes(path)) ??
    all.find(({ branch }) => branch === name || branch === usual.branch);
  if (!found) throw new InputError("NOT_FOUND", `There is no worktree "${name}". "aw worktree list" shows them.`);
  const { path, branch, commit } = found;

  const user = (await listJobs(project)).find(
    ({ status, cwd }) => status === "running" && `${cwd}/`.startsWith(`${path}/`),
  );
  if (user) throw refuse(`A run is at work in ${path}. End it first: aw stop ${user.job_id}`);
  if (!force && existsSync(path) && (await hasUncommittedChanges({ root: path }, project.env))) {
    throw refuse(`${path} has uncommitted changes. Commit them, or add --force to discard them.`);
  }
  const ignored = !force && existsSync(path) ? await worktrees.ignoredIn(found) : [];
  if (ignored.length > 0) {
    const named = ignored.slice(0, MOST_NAMED).join(", ") + (ignored.length > MOST_NAMED ? " and more" : "");
    throw refuse(`${path} has files that git ignores: ${named}. Move them, or add --force to discard them.`);
  }
  if (!force && (deleteBranch || branch === null) && !(await worktrees.isKept(commit, branch))) {
    throw refuse(`${branch ?? path} has commits that no other branch has. Merge them, or add --force to discard them.`);
  }
  await worktrees.remove(found);
  if (deleteBranch && branch !== null) await worktrees.deleteBranch(branch);
  return found;
}
