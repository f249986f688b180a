import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import type { Change } from "../repository/diffs.ts";
import type { Checkout } from "./checkout.ts";
import { removeTracked } from "./conversions.ts";
import { isUnder, plainFile } from "./paths.ts";

export const ATTRIBUTES = ".gitattributes";
const ROOT = ".";
const SETTINGS = ["core.autocrlf", "core.eol"];
const UNKNOWN = "unknown";

/**
 * The rules by which a worktree's files were written. When they change, git leaves alone each file whose blob has not,
 * so it would keep line endings, say, that a new checkout does not have.
 */
export class Attributes {
  /** A digest for each folder that has rules. */
  #digests: Map<string, string>;

  constructor(
    private readonly checkout: Checkout,
    private readonly settings: ReadonlyMap<string, string>,
    private readonly file: string,
  ) {
    this.#digests = new Map(existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).digests : []);
  }

  /** The words of the rules: their patterns, and attributes such as `filter=lfs`. */
  get words(): Set<string> {
    return new Set([...this.#digests.keys()].flatMap((folder) => this.#rulesIn(folder).split(/\s+/)));
  }

  /** Call it when all of the files have just been written. */
  note(folders: Iterable<string>): void {
    this.#save(this.#changed([ROOT, ...folders]));
  }

  /** Writes anew the files of `tree`, which is checked out, whose rules have changed. Only `folders` can have new ones. */
  async follow(tree: string, folders: Iterable<string>): Promise<void> {
    const changed = this.#changed(folders);
    if (changed.size === 0) return;
    const roots = [...changed.keys()];
    // A crash would leave some files in each form.
    this.#save(new Map(roots.map((folder) => [folder, UNKNOWN])));
    await removeTracked(this.checkout, (path) => changed.has(ROOT) || isUnder(path, roots));
    await this.checkout.readTree(tree);
    this.#save(changed);
  }

  /** The same, after a reset from files of which nothing is known. */
  followAll(tree: string, folders: Iterable<string>): Promise<void> {
    return this.follow(tree, [ROOT, ...folders]);
  }

  #changed(folders: Iterable<string>): Map<string, string> {
    const changed = new Map<string, string>();
    for (const folder of new Set([...this.#digests.keys(), ...folders])) {
      const rules = this.#rulesIn(folder);
      const digest = rules && createHash("sha256").update(rules).digest("hex");
      if (digest !== (this.#digests.get(folder) ?? "")) changed.set(folder, digest);
    }
    return changed;
  }

  #rulesIn(folder: string): string {
    const path = posix.join(folder, ATTRIBUTES);
    const file = existsSync(`${this.checkout.path}/${path}`) && plainFile(this.checkout.path, path)?.file;
    const settings = folder === ROOT ? SETTINGS.filter((key) => this.settings.has(key)) : [];
    return settings.map((key) => `${key}=${this.settings.get(key)}\n`).join("") + (file ? readFileSync(file) : "");
  }

  #save(changed: ReadonlyMap<string, string>): void {
    if (changed.size === 0) return;
    const digests = [...new Map([...this.#digests, ...changed])].filter(([, digest]) => digest);
    this.#digests = new Map(digests);
    writeFileSync(`${this.file}.new`, JSON.stringify({ schema: "aw/attributes/v1", digests }), { flush: true });
    renameSync(`${this.file}.new`, this.file);
  }
}

/** The folders whose attributes are among these changes. */
export const foldersWithNewRules = (changes: readonly Change[]): string[] =>
  changes.flatMap(({ path }) => (posix.basename(path) === ATTRIBUTES ? posix.dirname(path) : []));
