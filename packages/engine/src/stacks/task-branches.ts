import { branchesNamed, GitError, isCheckedOut, type Repository } from "@aw/worktree";
import type { History } from "../store/history.ts";
import { formerTipRefOf, type Places } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { branchesOf, isSeparate } from "./branches.ts";

/** The branches `aw/<name>-<task>`. Each follows its task only while nobody is on it and it is at a commit of aw's. */
export class TaskBranches {
  /** Where each was last seen or put. Undefined until they are first read. */
  #seen: Map<string, string> | undefined;
  readonly #preserved = new Set<string>();

  constructor(
    private readonly repository: Repository,
    private readonly places: Places,
    private readonly history: History,
  ) {}

  /** Makes, moves and deletes branches until they are as the ledger has them. Every commit keeps a ref of its own. */
  async follow(progress: Progress): Promise<void> {
    const { repository, places, history } = this;
    if (history.taskBranches.size === 0) return;
    const { location, context, refs } = repository;
    this.#seen ??= await branchesNamed(location, context.env, places.branch);
    const wanted = new Map(branchesOf({ places, progress }).map(({ name, tip }) => [name, tip]));
    const unsaved = [...wanted.values()].filter((commit) => !this.#preserved.has(commit));
    if (unsaved.length > 0)
      await refs.update(...unsaved.map((to) => ({ ref: formerTipRefOf(progress.opened.board, to), to })));
    for (const commit of unsaved) this.#preserved.add(commit);

    // The board's one branch is left over if its tasks used to land together.
    for (const name of [...history.taskBranches.keys(), ...(isSeparate(progress) ? [places.branch] : [])]) {
      if (this.#seen.get(name) !== wanted.get(name)) await this.#move(this.#seen, name, wanted.get(name) ?? null);
    }
  }

  async #move(seen: Map<string, string>, name: string, to: string | null): Promise<void> {
    const { location, context, refs } = this.repository;
    const ref = `refs/heads/${name}`;
    const from = await this.repository.commitAt(ref);
    if (from !== null && !this.history.landedCommits.has(from)) return;
    if (await isCheckedOut(location, context.env, name)) return;
    try {
      if (from !== to) await refs.update({ ref, to, from });
    } catch (error) {
      // Someone else is moving it. The commit has a ref of its own, and status says that the branch is not at it.
      if (error instanceof GitError) return;
      throw error;
    }
    if (to === null) seen.delete(name);
    else seen.set(name, to);
  }
}
