import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fields, type GitContext, gitEnvironment, tryGit } from "../git/process.ts";
import type { Location } from "./location.ts";
import { trailersIn } from "./revisions.ts";

/** A branch that has gone far since, or has another history, must not make the question slow. */
const MOST_COMMITS = 1000;
const MOST_SQUASHES = 3;

/** Commits that a person may have taken into a branch. */
export interface Work {
  /** None is an ancestor of another. */
  readonly tips: readonly string[];
  /** A trailer that each of the commits has, and all its values. */
  readonly trailer: { readonly key: string; readonly values: readonly string[] };
}

interface Logged {
  readonly id: string;
  readonly tree: string;
  readonly parents: readonly string[];
  readonly message: string;
  readonly paths: ReadonlySet<string>;
}

/**
 * Whether the commit `head` has all of the work: merged, rebased, or squashed under any message. It writes nothing to
 * the repository, and what git cannot read counts as not held.
 */
export async function holdsWork(location: Location, env: NodeJS.ProcessEnv, head: string, work: Work) {
  if (work.tips.every((tip) => tip === head)) return true;
  const context = { cwd: location.root, env: gitEnvironment(env) };
  const own = await commitsOutside(context, head, work.tips);
  if (own.length === 0) return false;
  const { key, values } = work.trailer;
  const named = trailersIn(own.map(({ message }) => message).join("\n"), key);
  if (values.length > 0 && values.every((value) => named.has(value))) return true;

  const parents = new Set(own.flatMap(({ parents }) => parents));
  for (const tip of work.tips) {
    if (!parents.has(tip) && !(await holdsChange(context, location, { head, own }, tip))) return false;
  }
  return true;
}

/** The latest commits of `head` that none of `tips` has, newest first. */
async function commitsOutside(context: GitContext, head: string, tips: readonly string[]): Promise<Logged[]> {
  const format = ["--format=%x00%x00%H %T %P%x00%B", "-z", "--name-only", "--no-renames", "--no-show-signature"];
  const revisions = `${[head, ...tips.map((tip) => `^${tip}`)].join("\n")}\n`;
  const query = ["log", ...format, "--ignore-submodules=none", `--max-count=${MOST_COMMITS}`, "--stdin"];
  const { stdout } = await tryGit(context, query, revisions);
  return [...stdout.matchAll(/\0\0(\w+) (\w+) ([\w ]*)\0([^\0]*)\0\n?((?:[^\0]+\0)*)/g)].map(
    ([, id = "", tree = "", parents = "", message = "", paths = ""]) => ({
      id,
      tree,
      parents: parents.split(" "),
      message,
      paths: new Set(fields(paths)),
    }),
  );
}

/** Whether merging `tip` would change nothing, now or just after a commit that could be its squash. */
async function holdsChange(
  context: GitContext,
  { commonDir }: Location,
  { head, own }: { head: string; own: readonly Logged[] },
  tip: string,
): Promise<boolean> {
  const compare = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--merge-base", head, tip];
  const { code, stdout } = await tryGit(context, compare);
  const paths = fields(stdout);
  if (code !== 0 || paths.length === 0) return code === 0;
  const touched = new Set(own.flatMap((commit) => [...commit.paths]));
  if (!paths.every((path) => touched.has(path))) return false;

  // Later edits of the same lines would conflict with the work, though they were made on top of it.
  const squashes = own.filter((commit) => paths.every((path) => commit.paths.has(path))).slice(-MOST_SQUASHES);
  const candidates = new Set([...own.slice(0, 1), ...squashes]);
  const scratch = mkdtempSync(join(tmpdir(), "aw-merged-"));
  using _scratch = { [Symbol.dispose]: () => rmSync(scratch, { recursive: true }) };
  const objects = {
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(commonDir, "objects")),
  };
  async function isUnchanged({ id, tree }: Logged): Promise<boolean> {
    const query = ["-c", "core.fsync=none", "merge-tree", "--write-tree", id, tip];
    const merged = await tryGit({ ...context, env: { ...context.env, ...objects } }, query);
    return merged.code === 0 && merged.stdout.trim() === tree;
  }
  return (await Promise.all([...candidates].map(isUnchanged))).includes(true);
}
