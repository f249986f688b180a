import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LooseObjects } from "../direct/loose-objects.ts";
import { git, gitEnvironment, gitFailed, SETTINGS, tryGit } from "../git/process.ts";
import { Repository } from "../repository/repository.ts";
import { usesLfs } from "../repository/requirements.ts";
import { Batches } from "./batches.ts";
import { Parcels } from "./parcels.ts";

/** A change to one of the remote's refs. */
export interface Shipment {
  readonly ref: string;
  /** Null deletes the ref. */
  readonly to: string | null;
  /** The value that the remote's ref must have. Left out, any will do. */
  readonly from?: string;
}

/** `stale`: the ref did not have the value asked for. `refused`: the remote will not take it, and says why. */
export type Shipped = "done" | "stale" | { readonly refused: string };

export interface DepotOptions {
  readonly dir: string;
  /** A git URL, or an absolute path. */
  readonly remote: string;
  readonly env: NodeJS.ProcessEnv;
  /** The id of any object that it will hold, which tells it the hash function. */
  readonly like: string;
  /** A repository whose objects it may send. Nothing is written there. */
  readonly borrows?: Repository;
}

// A connection that has gone silent must fail, so that it is tried again.
const PATIENCE = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "60" };

const asOptions = (...settings: string[]) => settings.flatMap((setting) => ["-c", setting]);

const QUICK = asOptions("pack.compression=1", "pack.threads=1");
/** For a depot that borrows, which is made anew by each process. Its own refs tell git what it has. */
const THROWAWAY = asOptions("core.fsync=none", "core.looseCompression=0", "core.alternateRefsCommand=true");

/** A URL, or git's words about one, without the user name and password in it. */
export const withoutLogin = (text: string): string => text.replace(/(?<=:\/\/)[^/\s]*@/g, "");

/** Why git cannot read `remote`, if it cannot. */
export async function problemWithRemote(remote: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const context = { cwd: "/", env: gitEnvironment({ ...PATIENCE, ...env }) };
  const { code, stderr } = await tryGit(context, ["ls-remote", "--heads", "--", remote, "aw"]);
  return code === 0 ? undefined : withoutLogin(stderr.split("\n")[0] ?? "").replace(/^fatal: /, "");
}

/**
 * A private repository that trades commits with a remote. However many callers there are, it makes one push and one
 * fetch at a time. Both throw a `GitError` when the remote cannot be reached.
 */
export class Depot {
  readonly parcels: Parcels;
  readonly #pushes = new Batches((shipments: Shipment[]) => this.#push(shipments));
  readonly #handovers = new Batches((revisions: string[][]) => this.#handOver(revisions.flat()));
  readonly #fetches = new Batches((prefixes: string[]) => this.#fetch(prefixes));

  private constructor(
    readonly repository: Repository,
    private readonly remote: string,
    store: LooseObjects,
    private readonly borrows: Repository | undefined,
  ) {
    this.parcels = new Parcels(repository.context, repository.objects, store);
  }

  /** Makes the repository if it is new. One process at a time may use `dir`. */
  static async open({ dir, remote, env: given, like, borrows }: DepotOptions): Promise<Depot> {
    const [env, commonDir, scratch] = [{ ...PATIENCE, ...given }, join(dir, ".git"), join(dir, "scratch")];
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    for (const stale of [scratch, join(commonDir, "packed-refs.lock"), join(commonDir, "config.lock")]) {
      rmSync(stale, { recursive: true, force: true });
    }
    const hash = like.length === 64 ? "sha256" : "sha1";
    // Only among plain files can the locks of a dead process be broken.
    const context = { cwd: dir, env: { ...gitEnvironment(env), GIT_DEFAULT_REF_FORMAT: "files" } };
    await git(context, ["init", "--quiet", "--template=", `--object-format=${hash}`]);
    if (borrows) {
      writeFileSync(join(commonDir, "objects/info/alternates"), `${join(borrows.location.commonDir, "objects")}\n`);
    }
    const repository = await Repository.open({ root: dir, commonDir }, { env, scratch });
    repository.refs.breakLocks("refs");
    return new Depot(repository, remote, new LooseObjects(join(commonDir, "objects"), hash), borrows);
  }

  async push(shipment: Shipment): Promise<Shipped> {
    const { stdout, stderr } = await this.#pushes.ask(shipment);
    const line = stdout.split("\n").find((line) => line.includes(`:${shipment.ref}\t`));
    if (!line || line.includes("[remote failure]")) throw gitFailed(["push"], withoutLogin(stderr));
    if (!line.startsWith("!")) return "done";
    if (line.includes("(stale info)")) return "stale";
    // The lease is tested against what the remote listed. The ref may then move, or be locked, before it is updated.
    const unlocked = stderr.split(`cannot lock ref '${shipment.ref}': `)[1] ?? "";
    if (/^(is at |unable to resolve|reference is missing)/.test(unlocked)) return "stale";
    if (/Unable to create '.*\.lock': File exists|cannot lock references/.test(stderr))
      throw gitFailed(["push"], withoutLogin(stderr));
    const said = stderr.split("\n").flatMap((line) => line.match(/^remote: (.*\S)/)?.[1] ?? []);
    return { refused: withoutLogin([line.split("\t")[2], ...said].join(" ")) };
  }

  /** Makes the refs whose names start with `prefix` the same here as on the remote. */
  fetch(prefix: string): Promise<void> {
    return this.#fetches.ask(prefix);
  }

  /** Copies what `commit` has beyond `base` into the repository that this one borrows from, and syncs it. */
  handOver(commit: string, base: string): Promise<void> {
    return this.#handovers.ask([commit, `^${base}`]);
  }

  /** Lets git pack the repository if it needs it, and drop what no ref has named for two days. */
  async compact(): Promise<void> {
    await git(this.repository.context, ["-c", "gc.autoDetach=false", "gc", "--auto", "--quiet", "--prune=2.days.ago"]);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.#pushes.idle(), this.#fetches.idle(), this.#handovers.idle()]);
    await Promise.all([this.parcels.close(), this.repository[Symbol.asyncDispose]()]);
  }

  #push(all: readonly Shipment[]) {
    const shipments = [...new Map(all.map((shipment) => [shipment.ref, shipment])).values()];
    const leases = shipments.flatMap(({ ref, from }) => (from ? `--force-with-lease=${ref}:${from}` : []));
    const refspecs = shipments.map(({ ref, to, from }) => `${from || !to ? "" : "+"}${to ?? ""}:${ref}`);
    const options = ["--porcelain", "--no-follow-tags", "--no-signed", "--recurse-submodules=no", ...leases];
    return this.#git(["push", ...options, "--", this.remote, ...refspecs]);
  }

  async #fetch(prefixes: readonly string[]): Promise<void> {
    // A pattern, unlike a name, may match nothing.
    const refspecs = [...new Set(prefixes)].map((prefix) => `+${prefix}*:${prefix}*`);
    const options = ["--quiet", "--prune", "--no-tags", "--no-auto-gc", "--no-write-fetch-head"];
    const quick = ["--no-recurse-submodules", "--no-write-commit-graph"];
    const { code, stderr } = await this.#git(["fetch", ...options, ...quick, "--", this.remote, ...refspecs]);
    if (code !== 0) throw gitFailed(["fetch"], withoutLogin(stderr));
  }

  async #handOver(revisions: readonly string[]): Promise<void> {
    if (!this.borrows) throw new Error("This depot borrows from no repository.");
    const { context, launcher } = this.repository;
    const pack = "git -c pack.compression=0 pack-objects --revs --stdout --window=0 -q";
    // With no pack to read, the second git fails too.
    const script = `printf '%s\\n' $REVISIONS | ${pack} | git -C "$TO" "$@" unpack-objects -q`;
    const variables = { REVISIONS: revisions.join(" "), TO: this.borrows.context.cwd };
    const { code, stderr } = await launcher.run({ cwd: context.cwd, variables }, [
      "sh",
      "-c",
      script,
      "sh",
      ...SETTINGS,
    ]);
    if (code !== 0) throw gitFailed(["unpack-objects"], stderr);
  }

  #git(args: readonly string[]) {
    const settings = [...QUICK, ...(this.borrows ? THROWAWAY : [])];
    return this.repository.launcher.git(this.repository.context, [...settings, ...args]);
  }
}

/** Why `commit` cannot be checked out faithfully from git objects alone, if it cannot. */
export async function obstacleToExport(repository: Repository, commit: string): Promise<string | undefined> {
  if (await usesLfs(repository, commit)) return "keeps files in Git LFS";
  if ([...repository.settings.keys()].some((key) => /^submodule\..*\.url$/.test(key))) return "has submodules";
  const isShallow = await git(repository.context, ["rev-parse", "--is-shallow-repository"]);
  return isShallow.trim() === "true" ? 'is a shallow clone ("git fetch --unshallow" completes it)' : undefined;
}
