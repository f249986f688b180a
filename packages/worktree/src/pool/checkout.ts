import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Blocked, despitePipes } from "../git/pipes.ts";
import { fields, type GitResult, outputOf } from "../git/process.ts";
import type { Repository } from "../repository/repository.ts";
import { HostIndex } from "./host-index.ts";
import { disarmRepository } from "./nested-repositories.ts";
import { isUnder, literalPattern, remove } from "./paths.ts";

// Whatever the user's own checkout is like, this one is whole and has real modes and links.
const SETTINGS = ["core.sparseCheckout=false", "index.sparse=false", "core.fileMode=true", "core.symlinks=true"];

/** The name of a slot's working folder. Its indexes lie beside that. */
export const WORKING_FOLDER = "tree";

/** A command line holds only so many paths. */
const MOST_AT_ONCE = 200;

const CONVERTED = /^warning: in the working copy of '(.*)', (?:CR)?LF will be replaced by .*\n?/gm;

export interface Added {
  /** Then it has not recorded every file. */
  readonly hasMetRepository: boolean;
  /** The files to which a checkout would give other line endings. */
  readonly converted: readonly string[];
}

/** A file in an index, and its blob. */
export interface Tracked {
  readonly path: string;
  readonly id: string;
  readonly mode: string;
}

/** The files and links among the entries of an index or a tree. */
function filesAmong(entries: readonly string[]): Tracked[] {
  return entries.flatMap((entry) => {
    const [, mode, id, path] = entry.match(/^(1[02]0\d+) (?:blob )?(\w+)(?: \d)?\t(.*)$/s) ?? [];
    return mode && id && path ? { path, id, mode } : [];
  });
}

/**
 * A folder of files as the host sees it: through the repository's git directory and an index that tasks cannot
 * reach. The `.git` in the folder belongs to the task, and git is never run in it.
 */
export class Checkout {
  readonly index: HostIndex;

  constructor(
    private readonly repository: Repository,
    private readonly gitDir: string,
    readonly path: string,
    index: string,
  ) {
    this.index = new HostIndex(index);
    // Left by a killed git; the pool's owner is the only writer.
    rmSync(`${index}.lock`, { force: true });
  }

  /**
   * The repository's own setting speaks of another file system, such as a Windows drive under WSL. Where it is wrong,
   * git neither records nor cleans a new `readme` beside a `README`.
   */
  get ignoresCase(): boolean {
    return existsSync(join(dirname(this.index.path), WORKING_FOLDER.toUpperCase()));
  }

  /** Runs git to its end, whatever its exit code. */
  async #try(args: readonly string[]): Promise<GitResult> {
    this.index.flush();
    const settings = [...SETTINGS, `core.ignoreCase=${this.ignoresCase}`].map((setting) => `'${setting}'`);
    const GIT_CONFIG_PARAMETERS = [this.repository.context.env.GIT_CONFIG_PARAMETERS, ...settings].join(" ").trim();
    const places = { GIT_DIR: this.gitDir, GIT_WORK_TREE: this.path, GIT_INDEX_FILE: this.index.path };
    const launch = { cwd: this.path, variables: { GIT_CONFIG_PARAMETERS, ...places } };
    const result = await despitePipes(this.path, (signal) => this.repository.launcher.git({ ...launch, signal }, args));
    if (!(result instanceof Blocked)) return result;
    result.folders.forEach(disarmRepository);
    return await this.#try(args);
  }

  /** Makes the tracked files those of `tree`. */
  async readTree(tree: string): Promise<void> {
    await this.#git(["read-tree", "--reset", "-u", tree]);
  }

  /** After a crash the index is behind, ruined or gone, and git would pass over the tracked files that it ignores. */
  async restoreIndex(tree: string): Promise<void> {
    const args = ["read-tree", "--reset", tree];
    // What a sound one knows of the files spares reading them all.
    if ((await this.#try(args)).code === 0) return;
    rmSync(this.index.path, { force: true });
    await this.#git(args);
  }

  /** Adds the files of `tree`, in place of whatever has their paths. */
  async overlay(tree: string): Promise<void> {
    await this.#git(["restore", `--source=${tree}`, "--overlay", "--staged", "--worktree", "--", "."]);
  }

  /** The folders and submodules of `tree`. */
  async layout(tree: string): Promise<{ folders: string[]; gitlinks: { path: string; commit: string }[] }> {
    const entries = fields(await this.#git(["ls-tree", "-r", "-d", "-z", "--full-tree", tree])).map((entry) => {
      const [, type, commit = "", path = ""] = entry.match(/^\d+ (\w+) (\w+)\t(.*)$/s) ?? [];
      return { type, commit, path };
    });
    return {
      folders: entries.filter(({ type }) => type === "tree").map(({ path }) => path),
      gitlinks: entries.filter(({ type }) => type === "commit"),
    };
  }

  /** Records every file that git does not ignore, but for the `withheld` paths. */
  async add(withheld: readonly string[]): Promise<Added> {
    // git refuses a plain pathspec that names an ignored path, even to exclude it. An escape makes it a glob.
    const globs = withheld.map((path) => literalPattern(path).replace(/^(?!\\)/, "\\"));
    const pathspecs = [".", ...globs.flatMap((glob) => [`:(exclude,glob)${glob}`, `:(exclude,glob)${glob}/**`])];
    const args = ["add", "--all", "--", ...pathspecs];
    const result = await this.#try(["-c", "core.safecrlf=warn", ...args]);
    const stderr = result.stderr.replace(CONVERTED, "");
    const hasMetRepository = /embedded git repository|does not have a commit checked out/.test(stderr);
    if (!hasMetRepository) outputOf(args, { ...result, stderr });
    return { hasMetRepository, converted: [...result.stderr.matchAll(CONVERTED)].map(([, path = ""]) => path) };
  }

  /** Drops from the index the nested repositories that `add` met, and returns their folders. */
  async forgetRepositories(withheld: readonly string[]): Promise<string[]> {
    const isNew = (path: string) => !isUnder(path, withheld);
    const gitlinks = (await this.list("--stage")).flatMap((entry) => entry.match(/(?<=^160000 [^\t]*\t).*/s) ?? []);
    await this.untrack(gitlinks.filter(isNew));
    // Git lists a nested repository as a folder, and everything else file by file.
    const folders = (await this.list("--others", "--exclude-standard")).filter((path) => path.endsWith("/"));
    return folders.map((path) => path.slice(0, -1)).filter(isNew);
  }

  /** The files and links in the index, or only those that an ignore rule matches. */
  async tracked(only?: "ignored"): Promise<Tracked[]> {
    const entries = await this.list("--stage", ...(only ? ["--cached", "--ignored", "--exclude-standard"] : []));
    return filesAmong(entries);
  }

  async filesOf(tree: string): Promise<Tracked[]> {
    return filesAmong(fields(await this.#git(["ls-tree", "-r", "-z", "--full-tree", tree])));
  }

  /** The ids that these files would have if git stored them just as they are. */
  async unconvertedIds(paths: readonly string[]): Promise<string[]> {
    return (await this.#inBatches(["hash-object", "--no-filters", "--"], paths)).split("\n");
  }

  /** The `unconvertedIds` of these files as a checkout of `tree` gives them, under the attributes in that tree. */
  async idsAsCheckedOut(tree: string, paths: readonly string[]): Promise<string[]> {
    const scratch = `${this.index.path}.aside`;
    const folder = join(scratch, WORKING_FOLDER);
    remove(scratch);
    mkdirSync(folder, { recursive: true });
    using _scratch = { [Symbol.dispose]: () => remove(scratch) };
    const aside = new Checkout(this.repository, this.gitDir, folder, join(scratch, "index"));
    await aside.restoreIndex(tree);
    await aside.#inBatches(["checkout-index", "--force", "--"], paths);
    return await aside.unconvertedIds(paths);
  }

  /** Records these tracked files by today's attributes, whatever form their blobs have. */
  async renormalize(paths: readonly string[]): Promise<void> {
    const pathspecs = paths.map((path) => `:(literal)${path}`);
    await this.#inBatches(["-c", "core.safecrlf=false", "add", "--renormalize", "--"], pathspecs);
  }

  /** The next `add` records these files, even if they are ignored. */
  async track(files: readonly Tracked[]): Promise<void> {
    const entries = files.map(({ path, id, mode }) => ["--cacheinfo", `${mode},${id},${path}`]);
    await this.#inBatches(["update-index", "--add", "--replace"], entries);
  }

  /** The next `add` passes over these files, if they are ignored. */
  async untrack(paths: readonly string[]): Promise<void> {
    await this.#inBatches(["update-index", "--force-remove", "--"], paths);
  }

  async #inBatches(args: readonly string[], entries: readonly (string | string[])[]): Promise<string> {
    let output = "";
    for (let from = 0; from < entries.length; from += MOST_AT_ONCE)
      output += await this.#git([...args, ...entries.slice(from, from + MOST_AT_ONCE).flat()]);
    return output;
  }

  async writeTree(): Promise<string> {
    return (await this.#git(["write-tree"])).trim();
  }

  /** Removes everything untracked but the `kept` paths, and returns what it removed. */
  async clean(kept: readonly string[], { ignored = true } = {}): Promise<string[]> {
    const excludes = kept.flatMap((path) => ["-e", `/${literalPattern(path)}`]);
    return (await this.#git(["clean", ignored ? "-ffdx" : "-ffd", ...excludes])).match(/(?<=^Removing ).*/gm) ?? [];
  }

  /** The paths that `git ls-files` prints for `options`. */
  async list(...options: string[]): Promise<string[]> {
    return fields(await this.#git(["ls-files", "-z", ...options]));
  }

  async has(commit: string): Promise<boolean> {
    return (await this.#try(["cat-file", "-e", commit])).code === 0;
  }

  async #git(args: readonly string[]): Promise<string> {
    return outputOf(args, await this.#try(args));
  }
}
