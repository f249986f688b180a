import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPlainFile, type Unread } from "@aw/evidence";
import { removePath } from "@aw/worktree";
import { RunFolder } from "../record/folder.ts";
import type { RunRequest } from "../request.ts";
import type { Site } from "../work/site.ts";

/** Where a task leaves its completion: at the top of its worktree, the one place that every agent may write. */
export const HANDOVER_FILE = ".aw-completion.json";
const SEALED_FILE = "completion.json";
const LIMIT = 2 ** 20;

/** Moves the task's completion into the run's folder, so that it is sealed and never committed. */
export function takeCompletion({ worktree, folder, host }: Site, { work, continues }: RunRequest): Buffer | Unread {
  const left = join(worktree.path, HANDOVER_FILE);
  const earlier = work.kind === "done" && continues && new RunFolder(host.runsDir, continues.run).file(SEALED_FILE);
  const bytes = readPlainFile(earlier || left, LIMIT);
  if (typeof bytes !== "string") writeFileSync(folder.file(SEALED_FILE), bytes);
  if (bytes !== "is missing") removePath(left);
  return bytes;
}
