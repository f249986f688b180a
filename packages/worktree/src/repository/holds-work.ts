import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fields, type GitContext, gitEnvironment, tryGit } from "../git/process.ts";
import type { Location } from "./location.ts";
import { trailersIn } from "./revisions.ts";

/** A branch that has gone far since, or has another history, must not make the question slow. */
const MOST_COMMITS = 1000;
const MOST_SQUASHES = 3;
/** Each takes a few git commands. A squash is of what had landed when a person last looked, so it is among the latest. */
const MOST_TRIED = 50;
const NOBODY = "aw <aw@localhost> 0 +0000";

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
  const own = await commitsOutside(context, [head], work.tips, MOST_COMMITS);
  if (own.length === 0) return false;
  const { key, values } = work.trailer;
  const named = namedIn(own, key);
  if (values.length > 0 && values.every((value) => named.has(value))) return true;

  const parents = new Set(own.flatMap(({ parents }) => parents));
  for (const tip of work.tips) {
    if (!parents.has(tip) && !(await holdsChange(context, location, { head, own }, tip))) return false;
  }
  return true;
}

/**
 * The commits of `tips` that `head` lacks, though it has their work and that of all before them: they were squashed,
 * rebased or rewritten. Each comes before its parents. `key` is a trailer that tells one commit's work from another's.
 */
export async function heldAsCopies(
  location: Location,
  env: NodeJS.ProcessEnv,
  head: string,
  { tips, key }: { tips: readonly string[]; key: string },
): Promise<string[]> {
  const context = { cwd: location.root, env: gitEnvironment(env) };
  const own = await commitsOutside(context, [head], tips, MOST_COMMITS);
  if (own.length === 0) return [];
  const lacked = await commitsOutside(context, tips, [head]);
  const [named, touched] = [namedIn(own, key), touchedBy(own)];
  const missing = new Set<string>();
  for (const { id, parents, message } of lacked.toReversed()) {
    const isNamed = [...trailersIn(message, key)].some((value) => named.has(value));
    if (!isNamed || parents.some((parent) => missing.has(parent))) missing.add(id);
  }

  let triesLeft = MOST_TRIED;
  const implied = new Set<string>();
  for (const { id, parents, paths } of lacked) {
    if (!missing.has(id)) continue;
    const mayBeHeld = () => [...paths].some((path) => touched.has(path)) && triesLeft-- > 0;
    if (!implied.has(id) && !(mayBeHeld() && (await holdsChange(context, location, { head, own }, id)))) continue;
    missing.delete(id);
    for (const parent of parents) implied.add(parent);
  }
  return lacked.flatMap(({ id }) => (missing.has(id) ? [] : id));
}

const namedIn = (commits: readonly Logged[], key: string) =>
  trailersIn(commits.map(({ message }) => message).join("\n"), key);

const touchedBy = (commits: readonly Logged[]) => new Set(commits.flatMap(({ paths }) => [...paths]));

/** The latest commits of `heads` that none of `tips` has, each before its parents. */
async function commitsOutside(
  context: GitContext,
  heads: readonly string[],
  tips: readonly string[],
  most = -1,
): Promise<Logged[]> {
  const format = ["--format=%x00%x00%H %T %P%x00%B", "-z", "--name-only", "--no-renames", "--no-show-signature"];
  const revisions = `${[...heads, ...tips.map((tip) => `^${tip}`)].join("\n")}\n`;
  const query = ["log", ...format, "--ignore-submodules=none", `--max-count=${most}`, "--date-order", "--stdin"];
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

/**
 * Whether merging `tip` would change nothing, now or just after a commit that could be its squash. Nor may picking it
 * alone: it may undo an earlier commit that was squashed, and a merge of the two together would show neither.
 */
async function holdsChange(
  context: GitContext,
  location: Location,
  branch: { head: string; own: readonly Logged[] },
  tip: string,
): Promise<boolean> {
  const { head, own } = branch;
  const compare = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--merge-base", head, tip];
  const { code, stdout } = await tryGit(context, compare);
  const paths = fields(stdout);
  const touched = touchedBy(own);
  if (code !== 0 || !paths.every((path) => touched.has(path))) return false;
  const [last] = await commitsOutside(context, [tip], [head], 1);
  if (!last) return true;
  const { parents } = last;
  if (parents.length > 1) {
    for (const parent of parents) if (!(await holdsChange(context, location, branch, parent))) return false;
  }

  // Later edits of the same lines would conflict with the work, though they were made on top of it.
  const telling = paths.length > 0 ? paths : [...last.paths];
  const squashes = own.filter((commit) => telling.every((path) => commit.paths.has(path))).slice(-MOST_SQUASHES);
  const candidates = new Set([...own.slice(0, 1), ...squashes]);
  const scratch = mkdtempSync(join(tmpdir(), "aw-merged-"));
  using _scratch = { [Symbol.dispose]: () => rmSync(scratch, { recursive: true }) };
  const objects = {
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(location.commonDir, "objects")),
  };
  const inScratch = (args: readonly string[], input?: string) =>
    tryGit({ ...context, env: { ...context.env, ...objects } }, ["-c", "core.fsync=none", ...args], input);
  async function mergesTo(tree: string, commit: string): Promise<boolean> {
    const merged = await inScratch(["merge-tree", "--write-tree", commit, tip]);
    return merged.code === 0 && merged.stdout.trim() === tree;
  }
  async function isUnchanged({ id, tree }: Logged): Promise<boolean> {
    if (!(await mergesTo(tree, id))) return false;
    if (parents.length > 1) return true;
    // merge-tree finds the base from history, and a stand-in with the same parent makes it that parent.
    const text = `tree ${tree}\nparent ${parents[0]}\nauthor ${NOBODY}\ncommitter ${NOBODY}\n\nmerge\n`;
    const standIn = await inScratch(["hash-object", "-w", "-t", "commit", "--stdin"], text);
    return await mergesTo(tree, standIn.stdout.trim());
  }
  return (await Promise.all([...candidates].map(isUnchanged))).includes(true);
}
