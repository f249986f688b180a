import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git, gitEnvironment, tryGit } from "../git/process.ts";
import type { Location } from "./location.ts";

/** The commit that a branch is at, and the worktree that has it checked out. */
export async function inspectBranch({ root, commonDir }: Location, env: NodeJS.ProcessEnv, branch: string) {
  const ref = `refs/heads/${branch}`;
  // The usual case, in which starting git would be a tenth of what `aw status` takes.
  const loose = looseRef(commonDir, ref);
  if (loose && !refsInUse(commonDir).includes(ref)) return { commit: loose, checkedOutAt: null };

  const query = ["for-each-ref", "--format=%(refname)%00%(objectname)%00%(worktreepath)", ref];
  const rows = (await git({ cwd: root, env: gitEnvironment(env) }, query)).split("\n").map((row) => row.split("\0"));
  const [, commit, worktree] = rows.find(([name]) => name === ref) ?? [];
  return { commit: commit ?? null, checkedOutAt: worktree || null };
}

/** What a ref is at, if it has a file of its own. */
export function looseRef(commonDir: string, ref: string): string | undefined {
  try {
    return readFileSync(join(commonDir, ref), "utf8").match(/^[0-9a-f]{40,64}$/m)?.[0];
  } catch {
    // It is packed, in a reftable or missing, and git knows which.
    return undefined;
  }
}

const NAMES_A_BRANCH = ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"];

/** Whether any worktree is on `branch`, or is rebasing it. This is asked at every landing, so it reads git's files. */
export async function isCheckedOut(location: Location, env: NodeJS.ProcessEnv, branch: string): Promise<boolean> {
  const refs = refsInUse(location.commonDir);
  if (refs.includes(`refs/heads/${branch}`)) return true;
  // A reftable repository keeps HEAD in its tables and only this placeholder in the file.
  return refs.includes("refs/heads/.invalid") && (await inspectBranch(location, env, branch)).checkedOutAt !== null;
}

function refsInUse(commonDir: string): string[] {
  const linked = join(commonDir, "worktrees");
  const gitDirs = [commonDir, ...(existsSync(linked) ? readdirSync(linked) : []).map((id) => join(linked, id))];
  return gitDirs
    .flatMap((gitDir) => NAMES_A_BRANCH.map((name) => join(gitDir, name)))
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, "utf8").replace("ref: ", "").trim());
}

/** The refs in the folder `prefix` of a git directory. None if that is gone, or is no longer one. */
export async function refsUnder(gitDir: string, prefix: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  // The usual answer is none, which takes no process to find.
  const packed = join(gitDir, "packed-refs");
  const isPossible =
    [prefix, "reftable"].some((name) => existsSync(join(gitDir, name))) ||
    (existsSync(packed) && readFileSync(packed).includes(` ${prefix}/`));
  if (!isPossible) return [];
  const context = { cwd: gitDir, env: { ...gitEnvironment(env), GIT_DIR: gitDir } };
  return (await tryGit(context, ["for-each-ref", "--format=%(refname)", prefix])).stdout.split("\n").filter(Boolean);
}
