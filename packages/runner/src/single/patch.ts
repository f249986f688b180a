import { closeSync, openSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { captureCheckout } from "@aw/worktree";
import { worktreeFailure } from "../record/errors.ts";
import { lastEvent } from "../record/events.ts";
import type { RunFolder } from "../record/folder.ts";
import type { Findings } from "../record/seal.ts";

/** What it takes to save the checkout that a single run worked in. */
export interface Keeping {
  readonly env: NodeJS.ProcessEnv;
  readonly snapshotRefs: string;
  /** A folder for short-lived files. */
  readonly scratch: string;
}

/** If the run began from a baseline: saves its checkout under the run's ref, and writes its patch. */
export async function observeCheckout(
  folder: RunFolder,
  { env, snapshotRefs, scratch }: Keeping,
): Promise<{ base: string | null } & Pick<Findings, "snapshot" | "error">> {
  const baseline = lastEvent(folder, "baseline")?.baseline;
  if (!baseline) return { base: null, snapshot: null, error: null };
  const run = basename(folder.dir);
  const patch = openSync(folder.file("patch.diff"), "w");
  const write = (chunk: Buffer) => writeFileSync(patch, chunk);
  try {
    const options = { env, scratch, write, ref: `${snapshotRefs}/${run}`, message: `Save the files of ${run}` };
    const { commit, tree, paths } = await captureCheckout(baseline, options);
    return { base: baseline.commit, snapshot: { commit, tree, changed_files: paths, discarded: [] }, error: null };
  } catch (error) {
    return { base: baseline.commit, snapshot: null, error: worktreeFailure(error) };
  } finally {
    closeSync(patch);
  }
}
