import { type GitContext, git, gitEnvironment, tryGit } from "../git/process.ts";
import type { Location } from "../repository/location.ts";
import { commitIdIn } from "../repository/revisions.ts";
import { forWriting } from "../repository/settings.ts";

/** A checkout that git lists for a repository. */
export interface LinkedWorktree {
  readonly path: string;
  /** Null if its HEAD is detached. */
  readonly branch: string | null;
  readonly commit: string;
}

/** A repository's linked worktrees: the ordinary kind, in which people work, and not the pool's. */
export class LinkedWorktrees {
  readonly #context: GitContext;

  constructor({ root }: Location, env: NodeJS.ProcessEnv) {
    this.#context = { cwd: root, env: gitEnvironment(env) };
  }

  /** All but the main one. */
  async list(): Promise<LinkedWorktree[]> {
    const entries = (await git(this.#context, ["worktree", "list", "--porcelain", "-z"])).split("\0\0").slice(1, -1);
    return entries.map((entry) => {
      const field = (name: string) =>
        entry
          .split("\0")
          .find((line) => line.startsWith(name))
          ?.slice(name.length);
      return {
        path: field("worktree ") ?? "",
        branch: field("branch refs/heads/") ?? null,
        commit: field("HEAD ") ?? "",
      };
    });
  }

  /** The commit that `revision` names, if it names one. */
  resolve(revision: string): Promise<string | undefined> {
    return commitIdIn(this.#context.cwd, this.#context.env, revision);
  }

  async isBranchName(name: string): Promise<boolean> {
    return (
      !name.startsWith("-") && (await tryGit(this.#context, ["check-ref-format", `refs/heads/${name}`])).code === 0
    );
  }

  /** Whether a branch other than `own` has the commit, so that nothing is lost with `own`. */
  async isKept(commit: string, own: string | null): Promise<boolean> {
    const query = ["for-each-ref", "--format=%(refname)", "--contains", commit, "refs/heads", "refs/remotes"];
    return (await git(this.#context, query)).split("\n").some((ref) => ref !== "" && ref !== `refs/heads/${own}`);
  }

  /** Makes a branch at `commit`, and checks it out at `path`. */
  async add({ path, branch, commit }: LinkedWorktree & { branch: string }): Promise<void> {
    await git(await forWriting(this.#context), ["worktree", "add", "--quiet", "-b", branch, "--", path, commit]);
  }

  /** What git ignores in it. A folder that is ignored as a whole is one entry. */
  async ignoredIn({ path }: LinkedWorktree): Promise<string[]> {
    const query = [
      "ls-files",
      "-z",
      "--others",
      "--ignored",
      "--exclude-standard",
      "--directory",
      "--no-empty-directory",
    ];
    return (await git({ ...this.#context, cwd: path }, query)).split("\0").filter(Boolean);
  }

  /** Removes it whatever it holds. */
  async remove({ path }: LinkedWorktree): Promise<void> {
    await git(this.#context, ["worktree", "remove", "--force", "--", path]);
  }

  async deleteBranch(branch: string): Promise<void> {
    await git(await forWriting(this.#context), ["branch", "--quiet", "-D", "--", branch]);
  }
}
