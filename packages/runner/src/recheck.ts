import type { Commit } from "@aw/worktree";
import { type Checked, runChecks } from "./judge/checks.ts";
import { withInputFiles } from "./prepare/inputs.ts";
import { worktreeFailure } from "./record/errors.ts";
import { RunFolder } from "./record/folder.ts";
import { NOTHING_FOUND, sealRun, verdictOn } from "./record/seal.ts";
import type { Conditions, Host, SealedRun } from "./request.ts";
import { openSlot } from "./slots/slots.ts";

/** A finished run's checks, to be run again on a commit that holds its change and others'. */
export interface Recheck extends Conditions {
  readonly id: string;
  readonly run: string;
  readonly commit: Commit;
  /** The tree from which its files count as changed. By default none does. */
  readonly since?: string;
}

/** Runs the checks and seals their output in a folder of its own, since the run's is closed. */
export async function recheck(request: Recheck, host: Host, signal: AbortSignal): Promise<SealedRun> {
  const { id, run, board, task, commit } = request;
  const folder = new RunFolder(host.runsDir, id).create();

  async function check(): Promise<Checked> {
    using worktree = await host.worktrees.lease(commit.tree);
    const conditions = withInputFiles(request, folder);
    const site = await openSlot({ runId: run, host, conditions, worktree, folder, signal });
    if ("code" in site) return { checks: [], error: site };
    const changes = await host.repository.diffs.changes(request.since ?? commit.tree, commit.tree);
    return await runChecks(site, { tree: commit.tree, head: commit.id }, changes);
  }

  const { checks, error } = await check().catch((cause) => ({ checks: [], error: worktreeFailure(cause) }));
  const snapshot = { commit: commit.id, tree: commit.tree, changed_files: [], discarded: [] };
  const findings = { ...NOTHING_FOUND, verdict: verdictOn(error, signal), error, checks, snapshot };
  return sealRun(host, folder, { run, board, task, base: commit.parents[0] ?? commit.id }, findings);
}
