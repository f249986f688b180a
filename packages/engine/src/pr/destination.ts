import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Remote, type Repository } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import type { Reading } from "../status/read.ts";

export interface DestinationOptions {
  /** By default `remote.pushDefault`, `origin` or the only one. */
  readonly remote?: string;
  /** The remote's branch that is to receive the work. By default the one that the board started from. */
  readonly base?: string;
}

/** Where pull requests go. */
export interface Destination {
  readonly remote: Remote;
  /** The remote's branches as they were seen, by name. */
  readonly commits: ReadonlyMap<string, string>;
  /** Undefined if that is left to GitHub. */
  readonly trunk: string | undefined;
  /** Which repository `gh` is to use, where the checkout has several remotes that it could choose among. */
  readonly repo: string | undefined;
}

export async function findDestination(
  { project, progress }: Reading,
  repository: Repository,
  options: DestinationOptions,
): Promise<Destination> {
  const { settings } = repository;
  const remotes = [...settings.keys()].flatMap((key) => key.match(/^remote\.(.+)\.url$/)?.[1] ?? []);
  const name = options.remote ?? settings.get("remote.pushdefault") ?? (remotes.length === 1 ? remotes[0] : "origin");
  if (name === undefined || !remotes.includes(name)) {
    const cure =
      remotes.length > 0
        ? `${suggest(name ?? "", remotes, "remotes")} Name it with --remote.`
        : "Add one: git remote add origin URL";
    throw new InputError("NOT_FOUND", `There is no remote "${name}" to push to. ${cure}`);
  }
  const remote = new Remote(repository, name, project.env);
  const { commits, head } = await remote.branches();
  if (options.base !== undefined && !commits.has(options.base)) {
    throw new InputError(
      "NOT_FOUND",
      `${name} has no branch "${options.base}". ${suggest(options.base, [...commits.keys()], "branches")}`,
    );
  }
  const own = progress.footing.branch?.replace(/^refs\/(heads|remotes\/[^/]+)\//, "");
  const trunk = options.base ?? (own !== undefined && commits.has(own) ? own : (head ?? own));
  const repo = remotes.length > 1 ? await repoAt(settings.get(`remote.${name}.url`) ?? "", project.env) : undefined;
  return { remote, commits, trunk, repo };
}

/** `HOST/OWNER/REPO` for an address in any of git's forms, without the credentials that it may hold. */
async function repoAt(url: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const [, scheme = "ssh", host, path] =
    url.match(/^(?:([\w+]+):\/\/)?(?:[^@/]+@)?(\w[\w.-]*)(?::\d+\/|:|(?<=\/\/.*)\/)([^/]+\/[^/]+?)(?:\.git)?\/?$/) ??
    [];
  return host && `${scheme.includes("ssh") ? await hostBehind(host, env) : host}/${path}`;
}

/** People with two accounts reach each through an alias in their SSH configuration, which `gh --repo` does not read. */
async function hostBehind(alias: string, env: NodeJS.ProcessEnv): Promise<string> {
  // This prints the configuration and connects to nothing. With no `ssh` there are no aliases.
  const { stdout } = await promisify(execFile)("ssh", ["-G", alias], { env }).catch(() => ({ stdout: "" }));
  return (stdout.match(/^hostname (.+)$/m)?.[1] ?? alias).replace(/^ssh\.(?=github\.com$)/, "");
}

/** How many of `commit` and its ancestors the remote's `branch` lacks. That is fetched if it has news. */
export async function lackedBy(
  { remote, commits }: Destination,
  repository: Repository,
  branch: string,
  commit: string,
): Promise<number> {
  const theirs = commits.get(branch);
  if (theirs === undefined) return 0;
  if (!(await repository.objects.readCommit(theirs))) await remote.fetch(branch);
  return await repository.distance(theirs, commit);
}
