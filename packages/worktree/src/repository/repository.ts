import { resolve } from "node:path";
import { LooseObjects } from "../direct/loose-objects.ts";
import { LooseRefs } from "../direct/loose-refs.ts";
import { Rules } from "../direct/rules.ts";
import { Launcher } from "../git/launcher.ts";
import { fields, type GitContext, git, gitEnvironment, outputOf } from "../git/process.ts";
import { looseRef } from "./branches.ts";
import { Diffs } from "./diffs.ts";
import type { Location } from "./location.ts";
import { Objects } from "./objects.ts";
import { Refs } from "./refs.ts";
import { readSettings, withoutHooks } from "./settings.ts";

/** A repository's objects and refs. Nothing here reads or writes the user's index or files, or moves their HEAD. */
export class Repository {
  readonly objects: Objects;
  readonly diffs: Diffs;
  readonly refs: Refs;
  /** @internal */
  readonly launcher: Launcher;
  /** @internal What it takes to record files with no git process, if this repository allows that. */
  readonly direct: { readonly store: LooseObjects; readonly rules: Rules } | undefined;
  #namedRefs: Promise<string> | undefined;

  private constructor(
    readonly location: Location,
    readonly context: GitContext,
    /** The user's git configuration, by lower-case key. */
    readonly settings: ReadonlyMap<string, string>,
    scratch: string,
  ) {
    const { name, email } = this.identity;
    const [store, rules] = [LooseObjects.of(location.commonDir, settings), Rules.of(location, context, settings)];
    this.direct = store && rules && { store, rules };
    this.objects = new Objects(context, scratch, `${name} <${email}>`, store);
    this.launcher = new Launcher(context.env);
    this.diffs = new Diffs(context);
    const loose = store && LooseRefs.of(location.commonDir, settings, store, () => this.objects.signature());
    this.refs = new Refs(context, location.commonDir, loose);
  }

  /** `scratch` is a folder for short-lived files. Close the repository to end its git processes. */
  static async open(location: Location, options: { env: NodeJS.ProcessEnv; scratch: string }): Promise<Repository> {
    const context = { cwd: location.root, env: gitEnvironment(options.env) };
    const settings = await readSettings(context);
    return new Repository(location, withoutHooks(context, settings), settings, resolve(options.scratch));
  }

  /** Whom commits are by: the user, or `aw` where git has no identity. */
  get identity(): { name: string; email: string } {
    const { GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL } = this.context.env;
    const plain = (text: string | undefined) => text?.replace(/[<>\n]/g, "").trim();
    return {
      name: plain(GIT_AUTHOR_NAME ?? this.settings.get("user.name")) || "aw",
      email: plain(GIT_AUTHOR_EMAIL ?? this.settings.get("user.email")) || "aw@localhost",
    };
  }

  /** The branches and tags as they were when first asked for, in the form of git's packed-refs file. */
  namedRefs(): Promise<string> {
    const query = ["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags"];
    this.#namedRefs ??= this.launcher.git(this.context, query).then((result) => outputOf(query, result));
    return this.#namedRefs;
  }

  /** The commit that a branch is at, given its full name. Null if there is no such branch. */
  async commitAt(ref: string): Promise<string | null> {
    return looseRef(this.location.commonDir, ref) ?? (await this.objects.readCommit(ref))?.id ?? null;
  }

  /** How many commits `to` has that `from` lacks. */
  async distance(from: string, to: string): Promise<number> {
    return from === to ? 0 : Number(await git(this.context, ["rev-list", "--count", `${from}..${to}`]));
  }

  /** Those of `paths` at or under which `commit` has files. */
  async tracked(commit: string, paths: readonly string[]): Promise<string[]> {
    if (paths.length === 0) return [];
    const literal = paths.map((path) => `:(literal)${path}`);
    const found = fields(await git(this.context, ["ls-tree", "-z", "--name-only", commit, "--", ...literal]));
    return paths.filter((path) => found.some((name) => name === path || name.startsWith(`${path}/`)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.launcher.close();
    await Promise.all([this.objects.close(), this.diffs.close(), this.refs.close(), this.direct?.rules.close()]);
  }
}
