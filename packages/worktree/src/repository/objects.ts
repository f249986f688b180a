import { randomUUID } from "node:crypto";
import { mkdirSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GitObject, LooseObjects } from "../direct/loose-objects.ts";
import type { GitContext } from "../git/process.ts";
import { GitSession } from "../git/session.ts";

export interface Commit {
  readonly id: string;
  readonly tree: string;
  readonly parents: readonly string[];
  readonly message: string;
}

/** Reads and writes commits. */
export class Objects {
  readonly #reader: GitSession;
  readonly #writer: GitSession;
  /** A task's commit is read back at once, to land it. */
  #lastWritten: Commit | undefined;

  constructor(
    context: GitContext,
    private readonly scratch: string,
    private readonly author: string,
    private readonly loose: LooseObjects | undefined,
  ) {
    this.#reader = new GitSession(context, ["cat-file", "--batch"]);
    this.#writer = new GitSession(context, ["hash-object", "-w", "-t", "commit", "--no-filters", "--stdin-paths"]);
  }

  /** The commit that an id or a full ref name stands for, if the repository has it. */
  async readCommit(name: string): Promise<Commit | undefined> {
    if (name === this.#lastWritten?.id) return this.#lastWritten;
    let reply: Buffer = Buffer.alloc(0);
    await this.#reader.ask(`${name}\n`, (chunk) => {
      reply = Buffer.concat([reply, chunk]);
      const bodyStart = reply.indexOf("\n") + 1;
      if (bodyStart === 0) return false;
      // Any other first line repeats the name, which may have spaces, and says why there is no object.
      const size = reply.toString("latin1", 0, bodyStart).match(/^\w+ \w+ (\d+)\n$/)?.[1];
      return size === undefined || reply.length > bodyStart + Number(size);
    });
    const [, id, tree, headers = "", message = ""] =
      reply.toString().match(/^(\w+) commit \d+\ntree (\w+)(.*?)\n\n(.*)\n$/s) ?? [];
    if (!id || !tree) return undefined;
    return { id, tree, parents: headers.match(/(?<=^parent )\w+$/gm) ?? [], message };
  }

  /** Writes a commit and syncs it, with those `parts` of its tree that are not yet stored. No ref moves and no hook runs. */
  async writeCommit({ tree, parents, message }: Omit<Commit, "id">, parts: readonly GitObject[] = []): Promise<Commit> {
    const stamp = this.signature();
    const headers = [`tree ${tree}`, ...parents.map((id) => `parent ${id}`), `author ${stamp}`, `committer ${stamp}`];
    const text = `${headers.join("\n")}\n\n${message}`;
    this.#lastWritten = { id: await this.#write(text, parts), tree, parents, message };
    return this.#lastWritten;
  }

  /** @internal Who is acting and when, as git writes it. */
  signature(): string {
    return `${this.author} ${timestamp(new Date())}`;
  }

  async #write(text: string, parts: readonly GitObject[]): Promise<string> {
    // Git has the last word on a message with a NUL.
    if (this.loose && !text.includes("\0")) {
      const commit = this.loose.make("commit", Buffer.from(text));
      await this.loose.write([...parts, commit]);
      return commit.id;
    }
    await this.loose?.write(parts);
    const file = join(this.scratch, `commit-${randomUUID()}`);
    mkdirSync(this.scratch, { recursive: true, mode: 0o700 });
    writeFileSync(file, text);
    try {
      return await this.#writer.askUntil(`${file}\n`, "\n");
    } finally {
      unlinkSync(file);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#reader.close(), this.#writer.close()]);
  }
}

function timestamp(date: Date): string {
  const minutes = Math.abs(date.getTimezoneOffset());
  const offset = String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, "0");
  return `${Math.floor(date.getTime() / 1000)} ${date.getTimezoneOffset() > 0 ? "-" : "+"}${offset}`;
}
