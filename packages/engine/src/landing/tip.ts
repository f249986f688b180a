import { type Commit, type Repository, together } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { isSeparate } from "../stacks/branches.ts";
import type { TaskBranches } from "../stacks/task-branches.ts";
import { formerTipRefOf, tipRefOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import type { Branch } from "./branch.ts";

/**
 * The commit that holds everything landed so far. The ledger says which it is; the refs follow. Where tasks land on
 * branches of their own, it stays at the base.
 */
export class Tip {
  private constructor(
    private readonly repository: Repository,
    private readonly progress: Progress,
    private readonly branch: Branch,
    private readonly taskBranches: TaskBranches,
    /** What the tip's ref is at. */
    private published: string | null,
    /** A new task starts from this. */
    public commit: Commit,
  ) {}

  /** Also finishes a landing that a crash cut short. */
  static async open(
    repository: Repository,
    progress: Progress,
    branch: Branch,
    taskBranches: TaskBranches,
  ): Promise<Tip> {
    const published = await repository.objects.readCommit(tipRefOf(progress.opened.board));
    const commit = await requireCommit(repository, progress.tip);
    const tip = new Tip(repository, progress, branch, taskBranches, published?.id ?? null, commit);
    await tip.publish();
    return tip;
  }

  /** Moves the refs to where the ledger says the tip is. */
  publish(): Promise<void> {
    return this.#publish(this.progress.tip, Promise.resolve());
  }

  /** Moves the refs once the landing of `commit` is `recorded`. They are readied while the ledger is being synced. */
  land(commit: string, recorded: Promise<void>): Promise<void> {
    return this.#publish(isSeparate(this.progress) ? this.progress.tip : commit, recorded);
  }

  async #publish(tip: string, recorded: Promise<void>): Promise<void> {
    const take = async () => {
      await recorded;
      if (this.commit.id !== tip) this.commit = await requireCommit(this.repository, tip);
    };
    await together([
      take(),
      this.#moveRef(tip, recorded),
      isSeparate(this.progress) || this.branch.follow(tip, recorded),
    ]);
    await this.taskBranches.follow(this.progress);
  }

  async #moveRef(to: string, recorded: Promise<void>): Promise<void> {
    if (this.published === to) return;
    const ref = tipRefOf(this.progress.opened.board);
    await this.repository.refs.updateAfter(recorded, { ref, to, from: this.published });
    this.published = to;
  }

  /** Gives a commit a ref of its own before it stops being a tip. */
  preserve(commit: string): Promise<void> {
    return this.repository.refs.update({ ref: formerTipRefOf(this.progress.opened.board, commit), to: commit });
  }
}

export async function requireCommit(repository: Repository, id: string): Promise<Commit> {
  const commit = await repository.objects.readCommit(id);
  if (commit) return commit;
  const cure = 'If the repository was made anew, start over with "aw run --fresh".';
  throw new InputError("HISTORY_MISSING", `This board is built on commit ${id}, which the repository lacks. ${cure}`);
}
