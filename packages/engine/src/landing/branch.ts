import { GitError, isCheckedOut, type Repository } from "@aw/worktree";

/** The branch `aw/<name>`. It follows the tip only while nobody is on it and it is where aw left it. */
export class Branch {
  #ours: ReadonlySet<string>;
  /** Where aw last left it. */
  leftAt: string | null;

  constructor(
    private readonly repository: Repository,
    private readonly name: string,
    ours: ReadonlySet<string>,
    private readonly isWanted: boolean,
  ) {
    this.#ours = new Set(ours);
    this.leftAt = [...ours][0] ?? null;
  }

  get ref(): string {
    return `refs/heads/${this.name}`;
  }

  /** Takes over a branch that aw has no record of. */
  adopt(commit: string): void {
    this.#ours = new Set([commit]);
  }

  /** It moves only once `recorded` has resolved. */
  async follow(tip: string, recorded: Promise<void>): Promise<void> {
    if (!this.isWanted) return;
    const { refs, location, context } = this.repository;
    const at = await this.repository.commitAt(this.ref);
    if (at !== null && at !== tip && !this.#ours.has(at)) return;
    this.leftAt = at;
    if (at !== tip && !(await isCheckedOut(location, context.env, this.name))) {
      try {
        await refs.updateAfter(recorded, { ref: this.ref, to: tip, from: at });
        this.leftAt = tip;
      } catch (error) {
        // Someone else is moving it. The tip's own ref has the work, and status says that the branch is behind.
        if (!(error instanceof GitError)) throw error;
      }
    }
    this.#ours = new Set([tip, this.leftAt ?? tip]);
  }
}
