import { recoverRun } from "./recover.ts";
import type { Host, RunRequest, SealedRun } from "./request.ts";
import { executeRun } from "./run.ts";

/**
 * Where a board's runs are carried out. When either method gives a sealed run, its folder is in `host.runsDir` and its
 * snapshot is in `host.repository`, under its ref.
 */
export interface Runner {
  /** Names the other machines that do the work, if any do. Their runs go on when the engine dies. */
  readonly fleet?: string;
  /** A failure is a value in the outcome. If `signal` aborts, the run ends and is sealed as interrupted. */
  execute(request: RunRequest, host: Host, signal: AbortSignal): Promise<SealedRun>;
  /**
   * Takes up a run that a dead engine left, and gives undefined if it never began. A fleet's is followed to its end,
   * or until `signal` aborts.
   */
  recover(run: string, host: Host, signal: AbortSignal): Promise<SealedRun | undefined>;
  /**
   * By run: the results that a fleet holds of these runs, which `recover` would bring in. It needs no lock, and changes
   * nothing here or there.
   */
  peek?(runs: readonly string[], host: Pick<Host, "repository" | "key" | "runsDir">): Promise<Map<string, SealedRun>>;
}

/** Runs each task in this process, in a worktree of this machine. */
export const localRunner: Runner = { execute: executeRun, recover: recoverRun };
