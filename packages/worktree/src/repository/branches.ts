import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git, gitEnvironment } from "../git/process.ts";
import type { Location } from "./location.ts";

/** The commit that a branch is at, and the worktree that has it checked out. */
export async function inspectBranch({ root }: Location, env: NodeJS.ProcessEnv, branch: string) {
  const ref = `refs/heads/${branch}`;
  const query = ["for-each-ref", "--format=%(refname)%00%(objectname)%00%(worktreepath)", ref];
  const rows = (await git({ cwd: root, env: gitEnvironment(env) }, query)).split("\n").map((row) => row.split("\0"));
  const [, commit, worktree] = rows.find(([name]) => name === ref) ?? [];
  return { commit: commit ?? null, checkedOutAt: worktree || null };
}

const NAMES_A_BRANCH = ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"];

/** Whether any worktree is on `branch`, or is rebasing it. This is asked at every landing, so it reads git's files. */
export async function isCheckedOut(location: Location, env: NodeJS.ProcessEnv, branch: string): Promise<boolean> {
  const linked = join(location.commonDir, "worktrees");
  const gitDirs = [
    location.commonDir,
    ...(existsSync(linked) ? readdirSync(linked) : []).map((id) => join(linked, id)),
  ];
  const refs = gitDirs
    .flatMap((gitDir) => NAMES_A_BRANCH.map((name) => join(gitDir, name)))
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, "utf8").replace("ref: ", "").trim());
  if (refs.includes(`refs/heads/${branch}`)) return true;
  // A reftable repository keeps HEAD in its tables and only this placeholder in the file.
  return refs.includes("refs/heads/.invalid") && (await inspectBranch(location, env, branch)).checkedOutAt !== null;
}
