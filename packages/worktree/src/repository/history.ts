import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fields, git, gitFailed, streamGit } from "../git/process.ts";
import type { Commit } from "./objects.ts";
import type { Repository } from "./repository.ts";

/** The commits that `to` has and none of `known` has, oldest first. */
export async function commitsBeyond({ context }: Repository, to: string, known: readonly string[]): Promise<string[]> {
  const output = await git(context, ["rev-list", "--reverse", "--ignore-missing", to, "--not", ...known, "--"]);
  return output.split("\n").filter(Boolean);
}

/** The commits as git stores them, by id, in one request. Those that the repository lacks are left out. */
export async function rawCommits({ context }: Repository, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const [asked, found] = [ids.filter((id) => /^[0-9a-f]+$/.test(id)), new Map<string, Buffer>()];
  if (asked.length === 0) return found;
  const args = ["cat-file", "--batch=%(objectsize)", "--buffer"];
  const chunks: Buffer[] = [];
  const { code, stderr } = await streamGit(context, args, (chunk) => chunks.push(chunk), `${asked.join("\n")}\n`);
  if (code !== 0) throw gitFailed(args, stderr);
  const output = Buffer.concat(chunks);
  let at = 0;
  for (const id of asked) {
    const start = output.indexOf("\n", at) + 1;
    // Any other line repeats the id, and says why there is no object.
    const size = output.toString("latin1", at, start).match(/^(\d+)\n$/)?.[1];
    at = size === undefined ? start : start + Number(size) + 1;
    if (size !== undefined) found.set(id, output.subarray(start, at - 1));
  }
  return found;
}

/** The tree and parents of the commit `id`, with no repository. Undefined unless `raw` is that very commit. */
export function parseCommit(id: string, raw: Buffer): Pick<Commit, "tree" | "parents"> | undefined {
  const hash = createHash(id.length === 40 ? "sha1" : "sha256").update(`commit ${raw.length}\0`);
  const [, tree, parents = ""] = raw.toString().match(/^tree (\w+)\n((?:parent \w+\n)*)/) ?? [];
  if (!tree || hash.update(raw).digest("hex") !== id) return undefined;
  return { tree, parents: parents.match(/(?<=parent )\w+/g) ?? [] };
}

/** The paths of a commit's files, without its submodules. */
export async function filesOf({ context }: Repository, commit: string): Promise<string[]> {
  const rows = fields(await git(context, ["ls-tree", "-r", "-z", "--full-tree", commit]));
  return rows.flatMap((row) => (row.startsWith("160000") ? [] : row.slice(row.indexOf("\t") + 1)));
}

/** How much of a file changed. The counts are null for a binary file. */
export interface FileStat {
  readonly path: string;
  readonly added: number | null;
  readonly removed: number | null;
}

export async function diffStat({ context }: Repository, from: string, to: string): Promise<FileStat[]> {
  const rows = fields(await git(context, ["diff-tree", "-r", "-z", "--numstat", "--no-renames", from, to]));
  const amount = (text = "-") => (text === "-" ? null : Number(text));
  return rows.map((row) => {
    const [added, removed, ...path] = row.split("\t");
    return { path: path.join("\t"), added: amount(added), removed: amount(removed) };
  });
}

/** Lines in a row that one commit last changed. */
export interface BlamedLines {
  readonly from: number;
  readonly to: number;
  /** Null if they are not committed. */
  readonly commit: string | null;
}

export interface BlameOptions {
  /** By default, the file as it is in the checkout. */
  readonly revision?: string;
  /** As for `git blame -L`. */
  readonly lines?: string;
  /** Each is a commit and then the parents that it is taken to have, which lets blame see into a squash. */
  readonly grafts?: readonly (readonly string[])[];
}

/** Blames the file at the absolute `path`. */
export async function blame(
  { context }: Repository,
  path: string,
  { revision, lines, grafts }: BlameOptions,
): Promise<BlamedLines[]> {
  const dir = grafts && mkdtempSync(join(tmpdir(), "aw-blame-"));
  using _dir = { [Symbol.dispose]: () => dir && rmSync(dir, { recursive: true }) };
  if (dir) writeFileSync(join(dir, "grafts"), grafts.map((graft) => `${graft.join(" ")}\n`).join(""));
  const args = [
    "blame",
    "--incremental",
    // Git fails if blame.ignoreRevsFile names a file that this repository lacks, and a task's commit must not be skipped.
    "--no-ignore-revs-file",
    ...(dir ? ["-S", join(dir, "grafts")] : []),
    ...(lines ? [`-L${lines}`] : []),
    ...(revision ? [revision] : []),
    "--",
    path,
  ];
  const groups = [...(await git(context, args)).matchAll(/^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$/gm)];
  return groups
    .map(([, id = "", from, length]) => ({
      from: Number(from),
      to: Number(from) + Number(length) - 1,
      commit: /^0+$/.test(id) ? null : id,
    }))
    .sort((a, b) => a.from - b.from);
}
