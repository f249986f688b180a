import { GitError } from "../git/error.ts";
import { git, gitEnvironment } from "../git/process.ts";
import type { Location } from "./location.ts";
import type { Commit } from "./objects.ts";
import type { Repository } from "./repository.ts";

/** The commit that a person means by `name`, such as `origin/main`, a tag or `HEAD~2`. */
export async function resolveCommit({ objects }: Repository, name: string): Promise<Commit | undefined> {
  return /[\0\n\r]/.test(name) ? undefined : await objects.readCommit(`${name}^{commit}`);
}

/** The id of the commit that git in `cwd` takes `name` for. Undefined if there is none, or no repository. */
export function commitIdIn(cwd: string, env: NodeJS.ProcessEnv, name: string): Promise<string | undefined> {
  return git({ cwd, env: gitEnvironment(env) }, ["rev-parse", "--verify", "--end-of-options", `${name}^{commit}`]).then(
    (id) => id.trim(),
    (error) => (error instanceof GitError ? undefined : Promise.reject(error)),
  );
}

/** The full name of the branch that `name` stands for, local or remote. Null for a tag or a bare commit. */
export async function branchRefOf({ context, launcher }: Repository, name: string): Promise<string | null> {
  if (name.includes("\0")) return null;
  const { stdout } = await launcher.git(context, [
    "rev-parse",
    "--verify",
    "--symbolic-full-name",
    "--end-of-options",
    name,
  ]);
  return /^refs\/(heads|remotes)\//.test(stdout) ? stdout.trimEnd() : null;
}

/** The commits of the branches under `refs/heads/` whose names start with `prefix`, by name. */
export async function branchesNamed({ root }: Location, env: NodeJS.ProcessEnv, prefix: string) {
  const context = { cwd: root, env: gitEnvironment(env) };
  const query = ["for-each-ref", "--format=%(refname:strip=2) %(objectname)", `refs/heads/${prefix}*`];
  const rows = [...(await git(context, query)).matchAll(/^(\S+) (\w+)$/gm)];
  return new Map(rows.map(([, name = "", commit = ""]) => [name, commit]));
}

/** The values of the trailer `key`. It is looked for on every line, since a squash moves it into the body, and may indent it. */
export const trailersIn = (messages: string, key: string): Set<string> =>
  new Set(messages.match(new RegExp(`(?<=^ *${key}: )\\S+`, "gm")));

/** The values of the trailer `key` in the commits that `revisions` have and `since` lacks. */
export async function trailersSince({ context }: Repository, key: string, since: string, revisions: readonly string[]) {
  const query = ["rev-list", "--ignore-missing", "--fixed-strings", `--grep=${key}: `, "--format=%B"];
  return trailersIn(await git(context, [...query, ...revisions, `^${since}`, "--"]), key);
}
