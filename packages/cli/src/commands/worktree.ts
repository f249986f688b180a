import { createWorktree, listWorktrees, removeWorktree } from "@aw/engine/live";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { oneLine, plain, print, printJson } from "../print/terminal.ts";
import { short } from "../print/words.ts";
import { projectHere } from "../process/here.ts";

export async function create(
  ticket: string,
  base: string | undefined,
  flags: Flags & { dest?: string; branch?: string; allowDirty?: boolean },
): Promise<number> {
  const worktree = await createWorktree(await projectHere(), ticket, { ...flags, base });
  if (flags.json) printJson(worktree);
  else print(plain(worktree.path));
  return EXIT.done;
}

export async function list({ json }: Flags): Promise<number> {
  const worktrees = await listWorktrees(await projectHere());
  const lines = worktrees.map(
    ({ path, branch, commit }) => `${short(commit)}  ${oneLine(branch ?? "(detached)")}  ${plain(path)}`,
  );
  if (json) printJson({ worktrees });
  else print(...(lines.length > 0 ? lines : ['No worktrees. "aw worktree create TICKET" makes one.']));
  return EXIT.done;
}

export async function remove(
  name: string,
  flags: Flags & { force?: boolean; deleteBranch?: boolean },
): Promise<number> {
  const removed = await removeWorktree(await projectHere(), name, flags);
  if (flags.json) printJson({ removed });
  else
    print(
      plain(
        `Removed ${removed.path}.${removed.branch && !flags.deleteBranch ? ` Its branch ${removed.branch} stays.` : ""}`,
      ),
    );
  return EXIT.done;
}
