import { rmSync } from "node:fs";
import type { Contract, WorkReport } from "@aw/evidence";
import { endProcesses, scrubState } from "@aw/subagent";
import { Tmux } from "@aw/tmux";
import { observe } from "./judge/observe.ts";
import { closeOrphan } from "./live/close.ts";
import { readOpening } from "./live/gate.ts";
import { worktreeFailure } from "./record/errors.ts";
import { lastEvent, lastSignOfLife, readEvents } from "./record/events.ts";
import { RunFolder } from "./record/folder.ts";
import { type Findings, NOTHING_FOUND, sealRun } from "./record/seal.ts";
import type { Host, SealedRun } from "./request.ts";
import { SILENT } from "./work/work.ts";

/** Ends whatever a dead owner left running for the run, or for the recheck, whose folder this is, and masks its keys. */
export async function endRun(runId: string, folder: RunFolder): Promise<void> {
  const spawned = readEvents(folder).flatMap((event) => (event.type === "spawned" ? [event.process] : []));
  await endProcesses({ runId, spawned });
  const conversation = lastEvent(folder, "conversing");
  if (conversation) scrubState(conversation.dir);
  const terminal = readOpening(folder.dir)?.terminal;
  // A pane that never got its command would wait for ever. If tmux cannot say, the run must be sealed all the same.
  if (terminal) await Promise.allSettled([new Tmux({ socket: terminal.socket }).session(terminal.session).kill()]);
  await closeOrphan(folder.dir);
}

/**
 * Closes a run whose owner died. One that was sealed stands as it is, and one with no contract never began and gives
 * undefined. Any other has its processes ended and its files saved, and is sealed as interrupted. Call this before
 * leasing from the pool.
 */
export async function recoverRun(run: string, host: Host): Promise<SealedRun | undefined> {
  const folder = new RunFolder(host.runsDir, run);
  const sealed = folder.readSealed();
  if (sealed) return sealed;

  const contract = folder.readContract();
  if (!contract) return void rmSync(folder.dir, { recursive: true, force: true });

  const ended_at = lastSignOfLife(folder);
  await endRun(run, folder);
  const salvaged = await salvage(contract, folder, host);
  const { board, task, base } = contract;
  return sealRun(
    host,
    folder,
    { run, board, task, base },
    { ...NOTHING_FOUND, ...salvaged, verdict: "interrupted", ended_at },
  );
}

/** All that is known of work whose owner did not see it end. */
export const unreportedWork = (folder: RunFolder): WorkReport => ({
  ...SILENT,
  session_id: lastEvent(folder, "conversation")?.session_id ?? null,
});

/** The worktree in which a run's work began, if it got that far. */
export const worktreeOf = (folder: RunFolder): string | undefined => lastEvent(folder, "working")?.worktree;

async function salvage(contract: Contract, folder: RunFolder, host: Host): Promise<Partial<Findings>> {
  // From that point on, the worktree held the checks' leftovers.
  const observed = lastEvent(folder, "observed");
  if (observed) return { work: observed.work, snapshot: observed.snapshot };

  const working = lastEvent(folder, "working");
  if (!working || !contract.base) return {};
  const work = unreportedWork(folder);
  const base = await host.repository.objects.readCommit(contract.base);
  using worktree = host.worktrees.adopt(working.worktree, working.tree);
  if (!worktree || !base) return { work };

  const run = { id: contract.run, base, commitMessage: contract.commit_message };
  return await observe(host, { worktree, folder }, run, working.withheld).then(
    ({ record }) => ({ work, snapshot: record }),
    (error) => ({ work, error: worktreeFailure(error) }),
  );
}
