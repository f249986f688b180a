import { randomUUID } from "node:crypto";
import { fields, type GitContext, gitFailed } from "../git/process.ts";
import { GitSession, until } from "../git/session.ts";

/** One path that differs between two trees. A rename is a deletion and an addition. */
export interface Change {
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
}

const KINDS: Record<string, Change["kind"]> = { A: "added", D: "deleted" };
const DIFF_TREE = ["diff-tree", "--stdin", "-r", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"];

/** Compares trees. */
export class Diffs {
  readonly #names: GitSession;
  readonly #patches: GitSession;
  // diff-tree echoes any line that is not an object id, which shows where a reply ends.
  readonly #end = `--${randomUUID()}\n`;

  constructor(context: GitContext) {
    this.#names = new GitSession(context, [...DIFF_TREE, "--raw", "-z", "--no-renames"]);
    this.#patches = new GitSession(context, [...DIFF_TREE, "--binary", "--full-index", "--find-renames"]);
  }

  async changes(from: string, to: string): Promise<Change[]> {
    if (from === to) return [];
    const chunks: Buffer[] = [];
    await this.#compare(this.#names, `${from} ${to}\n`, (chunk) => chunks.push(chunk));
    const parts = fields(Buffer.concat(chunks).toString());
    return parts.flatMap((summary, index) => {
      if (index % 2 === 1) return [];
      return { path: parts[index + 1] ?? "", kind: KINDS[summary.slice(-1)] ?? "modified" };
    });
  }

  /** Streams a patch that `git apply` takes from the first tree to the second. */
  async patch(from: string, to: string, write: (chunk: Buffer) => void): Promise<void> {
    if (from !== to) await this.#compare(this.#patches, `${from} ${to}\n`, write);
  }

  async close(): Promise<void> {
    await Promise.all([this.#names.close(), this.#patches.close()]);
  }

  async #compare(session: GitSession, trees: string, write: (chunk: Buffer) => void): Promise<void> {
    // The reply opens with the request. Git leaves that out, and carries on, if it cannot read a tree.
    let toSkip = trees.length;
    const skipHeading = (chunk: Buffer) => {
      write(chunk.subarray(toSkip));
      toSkip = Math.max(0, toSkip - chunk.length);
    };
    await session.ask(trees + this.#end, until(this.#end, skipHeading));
    if (toSkip > 0) throw gitFailed(DIFF_TREE, `cannot read the trees ${trees.trim()}`);
  }
}
