import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { GitContext } from "../git/process.ts";
import { GitSession } from "../git/session.ts";
import { ancestors } from "../pool/paths.ts";
import type { Location } from "../repository/location.ts";
import { convertingPatterns, couldMatch, ignorePatterns } from "./patterns.ts";

/** All that git consults as it turns a file into a blob. */
const CONVERSIONS = ["text", "eol", "crlf", "filter", "ident", "working-tree-encoding"];
const LINE_ENDINGS = CONVERSIONS.slice(0, 3);
const MOST_REMEMBERED = 64;

/** A file whose content is to be recorded. */
export interface Candidate {
  readonly path: string;
  readonly isNew: boolean;
  readonly hasCarriageReturn: boolean;
}

/** Tells whether git would store some files just as they are: none ignored, filtered or converted. */
export class Rules {
  readonly #attributes: GitSession;
  readonly #matchers = new Map<string, ((path: string) => boolean)[]>();

  private constructor(
    context: GitContext,
    commonDir: string,
    private readonly ignoreFiles: readonly string[],
    private readonly convertsLineEndings: boolean,
  ) {
    // Only git knows where the system's attributes are. With no index, it reports those from outside any tree.
    const env = { ...context.env, GIT_DIR: commonDir, GIT_INDEX_FILE: join(commonDir, "aw-no-index"), GIT_FLUSH: "1" };
    this.#attributes = new GitSession({ ...context, env }, ["check-attr", "--cached", "--stdin", "-z", ...CONVERSIONS]);
  }

  /** Undefined if the rules come from somewhere that is not followed here, or could convert any file. */
  static of(location: Location, context: GitContext, settings: ReadonlyMap<string, string>): Rules | undefined {
    const { HOME, XDG_CONFIG_HOME, GIT_ATTR_SOURCE } = context.env;
    const configHome = XDG_CONFIG_HOME || (HOME && `${HOME}/.config`);
    const fileOf = (key: string, name: string) =>
      settings.get(key)?.replace(/^~(?=\/)/, () => HOME ?? "~") ?? (configHome ? `${configHome}/git/${name}` : "");
    const [ignore, attributes] = [fileOf("core.excludesfile", "ignore"), fileOf("core.attributesfile", "attributes")];
    // The settings are those of the user's checkout, and a pool's git works through the common directory.
    const mayDiffer =
      location.commonDir !== join(location.root, ".git") &&
      [...settings.keys()].some((key) => key.startsWith("includeif.") || key === "extensions.worktreeconfig");
    const isPlain = [ignore, attributes].every((file) => file === "" || isAbsolute(file));
    if (mayDiffer || !isPlain || GIT_ATTR_SOURCE !== undefined || settings.has("attr.tree")) return undefined;
    const ignoreFiles = [ignore, join(location.commonDir, "info/exclude")];
    const autocrlf = settings.get("core.autocrlf") ?? "false";
    // Checkouts then have carriage returns, which a file that lacks them must be given.
    if (!["false", "input"].includes(autocrlf) || settings.get("core.eol")?.toLowerCase() === "crlf") return undefined;
    return new Rules(context, location.commonDir, ignoreFiles, autocrlf !== "false");
  }

  /** `root` is the worktree, whose own ignore and attributes files must be plain files. */
  async leaveAlone(root: string, files: readonly Candidate[]): Promise<boolean> {
    const [outside, inTree] = await Promise.all([this.#attributesOutside(files), this.#nothingInTree(root, files)]);
    return inTree && outside;
  }

  close(): Promise<void> {
    return this.#attributes.close();
  }

  #nothingInTree(root: string, files: readonly Candidate[]): boolean {
    const texts = new Map<string, string>();
    const read = (file: string) => {
      if (!texts.has(file)) texts.set(file, existsSync(file) ? readFileSync(file, "utf8") : "");
      return texts.get(file) ?? "";
    };
    return files.every(({ path, isNew, hasCarriageReturn }) => {
      const above = (name: string) => ["", ...ancestors(path)].map((folder) => join(root, folder, name));
      const attributes = above(".gitattributes").map(read).filter(Boolean);
      if (hasCarriageReturn && (this.convertsLineEndings || attributes.length > 0)) return false;
      const ignores = isNew ? [...this.ignoreFiles, ...above(".gitignore")].map(read) : [];
      return ![
        ...attributes.flatMap((text) => this.#matchersOf(text, convertingPatterns)),
        ...ignores.flatMap((text) => this.#matchersOf(text, ignorePatterns)),
      ].some((matches) => matches(path));
    });
  }

  #matchersOf(text: string, patternsOf: (text: string) => string[]) {
    const key = `${patternsOf === ignorePatterns} ${text}`;
    if (this.#matchers.size > MOST_REMEMBERED) this.#matchers.clear();
    const matchers = this.#matchers.get(key) ?? patternsOf(text).map(couldMatch);
    this.#matchers.set(key, matchers);
    return matchers;
  }

  async #attributesOutside(files: readonly Candidate[]): Promise<boolean> {
    if (files.length === 0) return true;
    let reply = "";
    // Each answer is three fields: the path, the attribute and its value.
    const fields = () => reply.split("\0");
    await this.#attributes.ask(files.map(({ path }) => `${path}\0`).join(""), (chunk) => {
      reply += chunk.toString("latin1");
      return fields().length > files.length * CONVERSIONS.length * 3;
    });
    const values = fields().filter((_, index) => index % 3 === 2);
    return files.every(({ hasCarriageReturn }, file) =>
      CONVERSIONS.every((name, index) => {
        const value = values[file * CONVERSIONS.length + index];
        return value === "unspecified" || (!hasCarriageReturn && LINE_ENDINGS.includes(name) && value !== "crlf");
      }),
    );
  }
}
