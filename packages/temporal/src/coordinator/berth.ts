import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@aw/evidence";
import type { Host } from "@aw/runner";
import { Depot } from "@aw/worktree";
import type { FleetOptions } from "../options.ts";
import { boardRefsOf } from "../protocol.ts";
import type { Link } from "./link.ts";

/** The part of a link that reaches the git remote. Disposing of it deletes its files. */
export type Berth = Pick<Link, "key" | "trusted" | "depot" | "board" | "scratch" | "noteBase"> & AsyncDisposable;

/** `base` is a commit that the board's runs start from. */
export async function openBerth(
  options: FleetOptions & { readonly scratch: string },
  { key, repository }: Pick<Host, "key" | "repository">,
  base: string,
): Promise<Berth> {
  const { remote, env, trusted } = options;
  mkdirSync(options.scratch, { recursive: true, mode: 0o700 });
  const scratch = mkdtempSync(join(options.scratch, "fleet-"));
  const depot = await Depot.open({ dir: join(scratch, "depot"), remote, env, like: base, borrows: repository });
  const board = digest(`${key.id} ${options.scratch}`).slice(0, 20);
  let noted: string | undefined;
  async function noteBase(commit: string): Promise<void> {
    if (commit === noted) return;
    noted = commit;
    await depot.repository.refs.update({ ref: `${boardRefsOf(board)}/base`, to: commit });
  }
  async function close(): Promise<void> {
    await depot[Symbol.asyncDispose]();
    rmSync(scratch, { recursive: true, force: true });
  }
  await noteBase(base);
  return { key, trusted: [key, ...trusted], depot, board, scratch, noteBase, [Symbol.asyncDispose]: close };
}
