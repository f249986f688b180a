import { relative } from "node:path";
import { GitError } from "../git/error.ts";
import { Blocked, despitePipes } from "../git/pipes.ts";
import { fields, git, gitEnvironment, outputOf, streamGit, tryGit } from "../git/process.ts";
import { together } from "../git/together.ts";
import { forWriting } from "../repository/settings.ts";
import { copyIndex } from "./scratch-index.ts";

/** A checkout of the user's, as it was before work began in it. It survives JSON. */
export interface Baseline {
  readonly root: string;
  readonly index: string;
  readonly commit: string;
  readonly tree: string;
  readonly submodules: readonly string[];
}

/** Reads where the checkout that holds `cwd` stands. */
export async function readBaseline(cwd: string, env: NodeJS.ProcessEnv): Promise<Baseline> {
  const context = { cwd, env: gitEnvironment(env) };
  const where = ["--path-format=absolute", "--show-toplevel", "--git-path", "index"];
  const [found, staged] = await Promise.all([
    tryGit(context, ["rev-parse", ...where, "HEAD^{commit}", "HEAD^{tree}"]),
    tryGit(context, ["ls-files", "--stage", "--full-name", "-z", ":/"]),
  ]);
  const [root = "", index = "", commit = "", tree = ""] = found.stdout.split("\n");
  if (found.code !== 0) {
    const cure = 'Make one with "aw worktree create", or with "git init" and a first commit.';
    throw new GitError("NO_REPOSITORY", `${cwd} is not a git checkout with a commit. ${cure}`);
  }
  const links = fields(outputOf(["ls-files"], staged)).filter((entry) => entry.startsWith("160000 "));
  return { root, index, commit, tree, submodules: links.map((entry) => entry.slice(entry.indexOf("\t") + 1)) };
}

export interface CaptureOptions {
  readonly env: NodeJS.ProcessEnv;
  /** A folder for short-lived files. */
  readonly scratch: string;
  /** Is made to point at the commit, if anything differs. */
  readonly ref: string;
  readonly message: string;
  /** Takes a patch that `git apply` turns the baseline's tree into the captured one with. */
  write(chunk: Buffer): void;
}

const IDENTITY = {
  GIT_AUTHOR_NAME: "aw",
  GIT_AUTHOR_EMAIL: "aw@localhost",
  GIT_COMMITTER_NAME: "aw",
  GIT_COMMITTER_EMAIL: "aw@localhost",
};

/** Saves a checkout's files, committed or not, as one commit on its baseline. Its HEAD and index are only read. */
export async function captureCheckout(baseline: Baseline, options: CaptureOptions) {
  const captured = await despitePipes(baseline.root, (signal) => capture(baseline, options, signal));
  if (captured instanceof Blocked) throw nestedRepository(relative(baseline.root, captured.folders[0] ?? ""));
  return captured;
}

const nestedRepository = (path: string) =>
  new GitError("GIT_FAILED", `${path} is a git repository, whose files no patch can hold.`);

async function capture(baseline: Baseline, { env, scratch, ref, message, write }: CaptureOptions, signal: AbortSignal) {
  const index = copyIndex(baseline.index, scratch);
  const variables = { ...gitEnvironment(env), ...IDENTITY, GIT_INDEX_FILE: index };
  const context = await forWriting({ cwd: baseline.root, env: variables });

  // Git would run inside a submodule's folder, under a configuration that the agent may have put there.
  const leftOut = baseline.submodules.map((path) => `:(exclude,literal)${path}`);
  const added = await tryGit({ ...context, signal }, ["add", "--all", "--", ".", ...leftOut]);
  outputOf(["add"], added);
  const nested = added.stderr.match(/adding embedded git repository: (.*)/)?.[1];
  if (nested) throw nestedRepository(nested);
  const tree = (await git(context, ["write-tree"])).trim();
  if (tree === baseline.tree) return { commit: baseline.commit, tree, paths: [] };

  const compare = ["diff-tree", "-r", "--no-ext-diff", "--no-textconv", baseline.tree, tree];
  const [commit, names, patched] = await together([
    git(context, ["commit-tree", "--no-gpg-sign", "-p", baseline.commit, "-m", message, tree]).then((id) => id.trim()),
    git(context, [...compare, "--name-only", "--no-renames", "-z"]),
    streamGit(context, [...compare, "--binary", "--full-index", "--find-renames"], write),
  ]);
  outputOf(compare, { ...patched, stdout: "" });
  await git(context, ["update-ref", ref, commit]);
  return { commit, tree, paths: fields(names) };
}
