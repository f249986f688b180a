import { createHash } from "node:crypto";
import { cpSync, existsSync, lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Recorder } from "../direct/recorder.ts";
import { GitError } from "../git/error.ts";
import { together } from "../git/together.ts";
import type { Change } from "../repository/diffs.ts";
import type { Commit } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { Attributes, foldersWithNewRules } from "./attributes.ts";
import { type Blindfold, blindPrivateGit } from "./blind-git.ts";
import { Checkout, WORKING_FOLDER } from "./checkout.ts";
import type { IndexContent } from "./host-index.ts";
import { KeptPaths } from "./kept-paths.ts";
import { evenOutModes } from "./modes.ts";
import { removeNestedGit } from "./nested-repositories.ts";
import { ancestors, inside, isUnder, remove } from "./paths.ts";
import { pointPrivateGit, renewPrivateGit } from "./private-git.ts";
import { recordFiles, type Save } from "./record-files.ts";
import { isChanged, populateSubmodules, type Submodule } from "./submodules.ts";
import { followTaskIndex, readTaskIndex } from "./task-index.ts";

/** The files of a worktree at one moment. */
export interface Snapshot {
  readonly tree: string;
  readonly changes: readonly Change[];
  /** Repositories that were made inside it. Their files are in the tree, and their history is not. */
  readonly nestedRepositories: readonly string[];
  /** Submodules whose files were changed. Those changes are not in the tree. */
  readonly changedSubmodules: readonly string[];
  /** Ignored files and empty folders, which are not in the tree and have been removed. */
  readonly discarded: readonly string[];
  /** Why git cannot check the tree out, if it cannot: a file may point to an LFS object that does not exist. */
  readonly checkoutFault?: string;
}

/** One reusable working folder of a pool. Disposing of it returns it there. */
export class Worktree {
  readonly path: string;
  /** A folder beside it for a process's temporary files. `emptyTemp` makes it. */
  readonly temp: string;
  readonly kept: KeptPaths;
  readonly #checkout: Checkout;
  readonly #attributes: Attributes;
  readonly #recorder: Recorder | undefined;
  /** The tree that the files are known to equal. */
  #holds: string | undefined;
  #wasReset = false;
  /** The tree that a dead process started from. */
  #adopted: string | undefined;
  #hasUnusedGit = false;
  /** The index that the latest process was handed. */
  #givenIndex: IndexContent | undefined;
  #folders = new Set<string>();
  #submodules: Submodule[] = [];

  constructor(
    private readonly repository: Repository,
    /** Holds the working folder and, beside it, what only the host may write. */
    readonly slot: string,
    private readonly release: (worktree: Worktree) => void,
  ) {
    this.path = join(slot, WORKING_FOLDER);
    this.temp = join(slot, "tmp");
    this.#checkout = new Checkout(repository, repository.location.commonDir, this.path, join(slot, "index"));
    this.#attributes = new Attributes(this.#checkout, repository.settings, join(slot, "attributes.json"));
    const { direct } = repository;
    this.#recorder = direct && new Recorder(direct.store, direct.rules, this.path, this.#checkout.index);
    this.kept = new KeptPaths(this.#checkout, join(slot, "kept.json"), () => {
      this.#holds = undefined;
    });
  }

  /** Whether a reset to `tree` would have nothing to do. */
  holds(tree: string): boolean {
    return this.#holds === tree && existsSync(this.path);
  }

  /** @internal */
  wasAt(tree: string): void {
    this.#adopted = tree;
  }

  /** Leaves exactly the files of `tree`, and the kept paths. */
  async reset(tree: string): Promise<void> {
    if (this.holds(tree)) return;
    const held = this.#holds;
    this.#givenIndex = undefined;
    this.#holds = undefined;
    if (!held || !(await this.#step(held, tree))) await this.#scrub(tree);
    this.#holds = tree;
    this.#wasReset = true;
  }

  /** No process has been here since the files were exactly `held`, so there is nothing to clean. False if a submodule is involved. */
  async #step(held: string, tree: string): Promise<boolean> {
    if (this.#submodules.length > 0 || !existsSync(this.path)) return false;
    const [changes] = await together([this.repository.diffs.changes(held, tree), this.#checkout.readTree(tree)]);
    this.#noteFolders(changes);
    await this.#attributes.follow(tree, foldersWithNewRules(changes));
    const isFolder = (path: string) => lstatSync(join(this.path, path), { throwIfNoEntry: false })?.isDirectory();
    return !changes.some(({ path, kind }) => kind !== "deleted" && isFolder(path));
  }

  async #scrub(tree: string): Promise<void> {
    const isUsed = existsSync(this.path);
    if (isUsed) await this.#evenOutModes();
    else {
      mkdirSync(this.slot, { recursive: true, mode: 0o700 });
      mkdirSync(this.path);
    }
    // The refs are for its git directory, which comes next.
    const [layout] = await together([
      this.#checkout.layout(tree),
      this.#checkout.readTree(tree),
      this.repository.namedRefs(),
    ]);
    this.#folders = new Set(layout.folders);
    if (isUsed) {
      removeNestedGit(this.#checkout, this.#folders);
      await this.#checkout.clean(this.kept.paths);
      await this.#attributes.followAll(tree, this.#folders);
    } else this.#attributes.note(this.#folders);
    await this.#populate(layout.gitlinks);
  }

  #noteFolders(changes: readonly Change[]): void {
    for (const folder of changes.flatMap(({ path }) => ancestors(path))) this.#folders.add(folder);
  }

  /** Undoes every change that git would see, and leaves ignored files and the `spared` paths. */
  async restore(tree: string, spared: readonly string[]): Promise<void> {
    await this.#evenOutModes(spared);
    await this.#checkout.readTree(tree);
    await this.#checkout.clean([...this.kept.paths, ...spared], { ignored: false });
  }

  emptyTemp(): void {
    remove(this.temp);
    mkdirSync(this.temp);
  }

  /** Hands the files to a process, with a fresh git directory at the commit `head`. */
  async open(head: string, blindfold?: Blindfold): Promise<void> {
    this.#holds = undefined;
    if (!this.#hasUnusedGit || !existsSync(join(this.path, ".git"))) await this.#renewGit();
    this.#hasUnusedGit = false;
    this.#givenIndex = pointPrivateGit(this.#checkout, head);
    if (!blindfold) return;
    const places = { gitDir: join(this.path, ".git"), shared: this.borrowedObjects(blindfold) };
    await blindPrivateGit(this.repository, places, blindfold, head);
  }

  /** The folder of objects that its git directory borrows. */
  borrowedObjects(blindfold?: Blindfold): string {
    const { commonDir } = this.repository.location;
    return blindfold ? join(dirname(this.slot), `objects-${blindfold.root}`) : join(commonDir, "objects");
  }

  /** Lays the files of `tree` over those that are there, and takes the `removed` paths away. */
  async overlay(tree: string, removed: readonly string[]): Promise<void> {
    this.#holds = undefined;
    for (const path of removed) remove(this.pathOf(path));
    await this.#checkout.overlay(tree);
  }

  /** Where a path of the worktree is. Undefined if a link or a file is in place of a folder on the way. */
  pathOf(path: string): string | undefined {
    return inside(this.path, path);
  }

  /** Copies a file or folder in from the user's checkout. */
  copyIn(path: string, from = this.repository.location.root): void {
    const target = inside(this.path, path);
    if (!target) throw new GitError("UNSAFE_PATH", `Cannot copy ${path} in: a file or link is in place of its folder.`);
    this.#holds = undefined;
    remove(target);
    try {
      cpSync(join(from, path), target, { recursive: true, dereference: true });
    } catch (error) {
      throw new GitError("COPY_FAILED", `Cannot copy ${path} in: ${(error as Error).message}.`);
    }
  }

  /** A digest of the tracked files that match `globs`. */
  async digest(globs: readonly string[]): Promise<string> {
    const entries = await this.#checkout.list("--stage", "--", ...globs.map((glob) => `:(glob)${glob}`));
    return createHash("sha256").update(entries.join("\0")).digest("hex");
  }

  /**
   * Records the files, committed or not, as a tree, and compares it with the tree `base`. Kept and `withheld` paths
   * stay out. Afterwards the folder holds that tree and the kept paths alone.
   */
  async snapshot(base: string, withheld: readonly string[] = []): Promise<Snapshot> {
    const [snapshot] = await this.#snapshot(base, withheld, async (_, parts) =>
      this.repository.direct?.store.write(parts),
    );
    return snapshot;
  }

  /** A `snapshot` with a commit of it on `base`, or with `base` itself if nothing has changed. */
  async commit(base: Pick<Commit, "id" | "tree">, message: string, withheld: readonly string[] = []) {
    const [snapshot, { id }] = await this.#snapshot(base.tree, withheld, async (tree, parts) =>
      tree === base.tree ? base : this.repository.objects.writeCommit({ tree, parents: [base.id], message }, parts),
    );
    return { ...snapshot, commit: id };
  }

  [Symbol.dispose](): void {
    this.release(this);
  }

  async #snapshot<Saved>(base: string, withheld: readonly string[], save: Save<Saved>): Promise<[Snapshot, Saved]> {
    if (!this.#wasReset) await this.#adopt(base);
    const changedSubmodules = await this.#changedSubmodules();
    // Git would run inside a submodule's folder, under a configuration that the task may have put there.
    const leftOut = [...withheld, ...this.kept.withheld, ...this.#submodules.map(({ path }) => path)];
    const renormalized = await this.#followTaskIndex(leftOut);
    const files = {
      repository: this.repository,
      checkout: this.#checkout,
      attributes: this.#attributes,
      givenAtMs: this.#givenIndex?.asOfMs,
      renormalized,
      // The index that a dead process left may be older than its files.
      recorder: this.#wasReset ? this.#recorder : undefined,
      folders: this.#folders,
      leftOut,
      kept: this.kept.paths,
      meanwhile: () => this.#renewGit(),
    };
    const { tree, changes, nestedRepositories, removed, saved, checkoutFault } = await recordFiles(files, base, save);
    const discarded = removed.filter((name) => !withheld.some((path) => isUnder(path, [name.replace(/\/$/, "")])));
    this.#noteFolders(changes);
    // A submodule may hold leftovers, so that case takes a full reset.
    this.#holds = this.#submodules.length === 0 && !checkoutFault ? tree : undefined;
    return [{ tree, changes, nestedRepositories, changedSubmodules, discarded, checkoutFault }, saved];
  }

  async #followTaskIndex(leftOut: readonly string[]): Promise<string[]> {
    // With no process since the last reset or snapshot, the index is an earlier task's.
    const index = this.#hasUnusedGit || (this.#wasReset && !this.#givenIndex) ? undefined : readTaskIndex(this.path);
    if (!index || this.#givenIndex?.bytes.equals(index)) return [];
    const { repository, path, slot } = this;
    const view = new Checkout(repository, repository.location.commonDir, path, join(slot, "task-index"));
    return await followTaskIndex(this.#checkout, view, index, leftOut, this.#givenIndex?.asOfMs);
  }

  async #renewGit(): Promise<void> {
    renewPrivateGit(this.repository, this.#checkout, await this.repository.namedRefs());
    this.#hasUnusedGit = true;
  }

  async #evenOutModes(spared: readonly string[] = []): Promise<void> {
    await evenOutModes(this.repository.launcher, this.path, [...this.kept.paths, ...spared]);
  }

  async #changedSubmodules(): Promise<string[]> {
    const changed = await Promise.all(this.#submodules.map((submodule) => isChanged(submodule, this.path)));
    return this.#submodules.filter((_, index) => changed[index]).map(({ path }) => path);
  }

  async #populate(gitlinks: { path: string; commit: string }[]): Promise<void> {
    const places = { repository: this.repository, worktreeRoot: this.path, hostDir: this.slot };
    this.#submodules = await populateSubmodules(gitlinks, places);
  }

  /** Takes over the files that a dead process left. */
  async #adopt(base: string): Promise<void> {
    const [{ folders, gitlinks }] = await together([
      this.#checkout.layout(base),
      this.#checkout.restoreIndex(this.#adopted ?? base),
    ]);
    this.#folders = new Set(folders);
    await this.#populate(gitlinks);
  }
}
