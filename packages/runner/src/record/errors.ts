import type { RunError } from "@aw/evidence";
import type { SubagentFailure } from "@aw/subagent";
import type { GitError } from "@aw/worktree";

export function runError(code: string, message: string, details: Partial<RunError> = {}): RunError {
  return { code, message, output: "", suggestion: null, retryable: true, retry_at: null, paths: [], ...details };
}

// By name, since a worker's repository comes from another copy of that package.
const isGitError = (error: unknown): error is GitError => error instanceof Error && error.name === "GitError";

const DISK_CODES = ["ENOSPC", "EIO", "EDQUOT"];
const DISK_FAULT = new RegExp(
  `: (${DISK_CODES.join(":|")}:|No space left on device|Input/output error|Disk quota exceeded)`,
);

/** What git could not do with a task's files fails that task. Any other exception is the machine's, and goes on up. */
export function worktreeFailure(error: unknown): RunError {
  // The run then stays open, and its files are saved once the disk works again.
  if (!isGitError(error) || DISK_FAULT.test(error.message)) throw error;
  if (error.code === "COPY_FAILED") {
    return runError("SETUP_FAILED", error.message, {
      retryable: false,
      suggestion: 'Repair it, or take it out of "copy".',
    });
  }
  return runError("WORKTREE_FAILED", error.message, { retryable: false });
}

/** A disk that fails under an agent's log or conversation is the machine's fault too. */
export function unlessDiskFailed<Result extends { ok: true } | SubagentFailure>(result: Result): Result {
  if (result.ok || !DISK_CODES.includes(result.system_error ?? "")) return result;
  throw Object.assign(new Error(result.detail), { code: result.system_error });
}

const NAMED = 10;

/** Names paths in a sentence. */
export function listed(paths: readonly string[]): string {
  const rest = paths.length > NAMED ? ` and ${paths.length - NAMED} more` : "";
  return paths.slice(0, NAMED).join(", ") + rest;
}
