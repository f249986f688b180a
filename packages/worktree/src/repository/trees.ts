import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fields, type GitContext, git, gitEnvironment, gitFailed, tryGit } from "../git/process.ts";
import type { Location } from "./location.ts";
import { commitIdIn } from "./revisions.ts";
import { forWriting } from "./settings.ts";

/** By path: a file's mode and object id, as in `100644 9daeaf…`. */
export type Listing = ReadonlyMap<string, string>;

// The same tree must give the same commit, on any day and for anyone.
const NOBODY = "aw <aw@localhost> 946684800 +0000";

/** Takes trees apart and puts new ones together. It writes objects, and moves no ref. */
export class Trees {
  readonly #context: GitContext;
  #writing: Promise<GitContext> | undefined;

  constructor(
    private readonly location: Location,
    env: NodeJS.ProcessEnv,
  ) {
    this.#context = { cwd: location.root, env: gitEnvironment(env) };
  }

  /** The id of the commit that `revision` names, if it names one. */
  resolve(revision: string): Promise<string | undefined> {
    return commitIdIn(this.#context.cwd, this.#context.env, revision);
  }

  async treeOf(commit: string): Promise<string> {
    return (await git(this.#context, ["rev-parse", `${commit}^{tree}`])).trim();
  }

  /** The files of a commit or tree. */
  async list(id: string): Promise<Listing> {
    const lines = fields(await git(this.#context, ["ls-tree", "-r", "-z", "--full-tree", id]));
    return toListing(lines, /^(\d+) \w+ (\w+)\t(.*)$/s);
  }

  /** Stores all the files of a folder, which may be anywhere. */
  store(folder: string): Promise<Listing> {
    return this.#withIndex(async ({ env }) => {
      const context = { cwd: folder, env: { ...env, GIT_DIR: this.location.commonDir, GIT_WORK_TREE: folder } };
      await git(context, ["-c", "core.sparseCheckout=false", "add", "--all", "--force"]);
      return toListing(fields(await git(context, ["ls-files", "--stage", "-z"])), /^(\d+) (\w+) \d\t(.*)$/s);
    });
  }

  /** The id of the tree of these files. */
  write(files: Listing): Promise<string> {
    return this.#withIndex(async (context) => {
      const entries = [...files].map(([path, entry]) => `${entry}\t${path}\0`).join("");
      await git(context, ["update-index", "--replace", "-z", "--index-info"], entries);
      return (await git(context, ["write-tree"])).trim();
    });
  }

  /** A commit of `tree` that has no parent. */
  async writeRoot(tree: string): Promise<string> {
    const text = `tree ${tree}\nauthor ${NOBODY}\ncommitter ${NOBODY}\n\nStart\n`;
    return (await git(this.#context, ["hash-object", "-w", "-t", "commit", "--stdin"], text)).trim();
  }

  /** Whether any file of a commit or tree holds `text`. */
  async mentions(id: string, text: string): Promise<boolean> {
    const args = ["grep", "--quiet", "--fixed-strings", "-e", text, id];
    const { code, stderr } = await tryGit(this.#context, args);
    if (code !== 0 && code !== 1) throw gitFailed(args, stderr);
    return code === 0;
  }

  /** The commits of a range that have one parent, oldest first. Undefined if git does not know the range. */
  async commitsIn(range: string): Promise<CommitChange[] | undefined> {
    const shape = ["--format=%x00%x00%H %P%x00%B%x00", "--name-status", "--no-renames", "--no-show-signature", "-z"];
    const filter = ["--reverse", "--min-parents=1", "--max-parents=1", "--end-of-options", range, "--"];
    const { code, stdout } = await tryGit(this.#context, ["log", ...shape, ...filter]);
    if (code !== 0) return undefined;
    return stdout
      .split(/\0\0(?=[\da-f]{40,64} [\da-f]{40,64}\0)/)
      .slice(1)
      .map((entry) => {
        const [ids = "", message = "", ...names] = entry.split("\0");
        const [id = "", parent = ""] = ids.split(" ");
        // Each path follows the letter of its status.
        const words = names.filter(Boolean);
        const paths = words.filter((_, index) => index % 2 === 1);
        const deleted = paths.filter((_, index) => words[index * 2]?.trim() === "D");
        return { id, parent, message: message.trim(), paths, deleted };
      });
  }

  /** The folders on this machine from which the repository's files or history can be read, as far as git knows them. */
  async homes(): Promise<string[]> {
    const [checkouts, counts, remotes] = await Promise.all([
      git(this.#context, ["worktree", "list", "--porcelain"]),
      git(this.#context, ["count-objects", "-v"]),
      git(this.#context, ["remote", "-v"]),
    ]);
    return [
      this.location.root,
      this.location.commonDir,
      ...(checkouts.match(/(?<=^worktree ).*/gm) ?? []),
      ...(counts.match(/(?<=^alternate: ).*/gm) ?? []).map((objects) => objects.replace(/\/\.git\/objects$/, "")),
      ...(remotes.match(/(?<=\t(file:\/\/)?)(\/|\.\.?\/).*(?= \(fetch\)( \[.*\])?$)/gm) ?? []).map((path) =>
        resolve(this.location.root, path.replace(/^\/+/, "/").replace(/\/\.git\/?$/, "")),
      ),
    ];
  }

  async #withIndex<T>(use: (context: GitContext) => Promise<T>): Promise<T> {
    this.#writing ??= forWriting(this.#context);
    const { cwd, env } = await this.#writing;
    const folder = mkdtempSync(join(tmpdir(), "aw-index-"));
    try {
      return await use({ cwd, env: { ...env, GIT_INDEX_FILE: join(folder, "index") } });
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

/** A commit, and the paths in which it differs from its parent. */
export interface CommitChange {
  readonly id: string;
  readonly parent: string;
  readonly message: string;
  readonly paths: readonly string[];
  /** Those of them that it does not have. */
  readonly deleted: readonly string[];
}

function toListing(lines: readonly string[], form: RegExp): Listing {
  return new Map(
    lines.map((line) => {
      const [, mode, id, path = ""] = line.match(form) ?? [];
      return [path, `${mode} ${id}`];
    }),
  );
}
