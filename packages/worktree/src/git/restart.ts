import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { GitError } from "./error.ts";

// A new process is in our process group until just before it runs its program. So Ctrl-C, a terminal that closes and
// `timeout` reach one that is being started at that moment, though it was to have a group of its own.
const SENT_TO_GROUPS: readonly unknown[] = ["SIGINT", "SIGHUP", "SIGTERM"];

/** Whether a process that has ended may never have run. */
export const wasCutAtStart = ({ signalCode, stdout }: ChildProcessWithoutNullStreams): boolean =>
  SENT_TO_GROUPS.includes(signalCode) && !stdout.readableDidRead;

export class CutAtStart extends GitError {
  constructor() {
    super("GIT_FAILED", "git was killed before it answered.");
  }
}

/** Calls `run` once more if the process that it started was cut off at its start. */
export const restarting = <T>(run: () => Promise<T>): Promise<T> =>
  run().catch((error) => (error instanceof CutAtStart ? run() : Promise.reject(error)));
