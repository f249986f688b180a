import { GitError } from "../git/error.ts";
import { git, gitEnvironment, tryGit } from "../git/process.ts";

/** Where a checkout is. */
export interface Location {
  /** The top folder of the user's checkout. */
  readonly root: string;
  /** The git directory that all of the repository's linked worktrees share. */
  readonly commonDir: string;
}

/** Finds the checkout that holds `cwd`. Inside a submodule, that is the submodule. */
export async function locateRepository(cwd: string, env: NodeJS.ProcessEnv): Promise<Location> {
  const query = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"];
  const { code, stdout, stderr } = await tryGit({ cwd, env: gitEnvironment(env) }, query);
  const [root, commonDir] = stdout.split("\n");
  if (code === 0 && root && commonDir) return { root, commonDir };
  throw new GitError(
    "NO_REPOSITORY",
    stderr.includes("not a git repository")
      ? `${cwd} is not in a git repository. Change to one, or make one with "git init" and commit your files.`
      : `${cwd} is not in a usable git checkout: ${stderr}`,
  );
}

/** Whether the user's checkout differs from its HEAD, `except` paths aside. Their index is only read. */
export async function hasUncommittedChanges(
  { root }: Pick<Location, "root">,
  env: NodeJS.ProcessEnv,
  except: readonly string[] = [],
): Promise<boolean> {
  const paths = [".", ...except.map((path) => `:(exclude,literal)${path}`)];
  // Even for porcelain, git hides what the user's settings tell it to.
  const query = ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"];
  const status = await git({ cwd: root, env: gitEnvironment(env) }, [...query, "--", ...paths]);
  return status !== "";
}
