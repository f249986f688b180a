import type { RunError } from "@aw/evidence";
import type { Snapshot } from "@aw/worktree";
import { listed, runError } from "../record/errors.ts";
import type { RunRequest } from "../request.ts";
import { outsideScope } from "./scope.ts";

/** What is wrong with a task's changes, before any check runs. */
export function judgeChanges(
  request: Pick<RunRequest, "scope" | "within" | "changes">,
  snapshot: Snapshot,
): RunError | null {
  const changed = snapshot.changes.map(({ path }) => path);
  const scopes = [request.scope, ...(request.within ?? [])].filter((scope) => scope.length > 0);
  const naming = (code: string, paths: readonly string[], sentence: string, suggestion: string) =>
    paths.length > 0 ? runError(code, `${sentence}: ${listed(paths)}.`, { paths: [...paths], suggestion }) : null;
  if (snapshot.checkoutFault) {
    const message = `Git cannot check out the files that the task left: ${snapshot.checkoutFault}`;
    return runError("WORKTREE_FAILED", message, { suggestion: "Have it write whole files, and no LFS pointers." });
  }
  return (
    naming(
      "NESTED_REPOSITORY",
      snapshot.nestedRepositories,
      "The task left a git repository inside the worktree",
      "Remove its .git folder, or have git ignore it.",
    ) ??
    naming(
      "NESTED_REPOSITORY",
      snapshot.changedSubmodules,
      "The task changed a submodule, which cannot land from here",
      "Run aw inside the submodule to change it.",
    ) ??
    naming(
      "SCOPE_VIOLATION",
      request.changes === "none" ? changed : [],
      "The task must change no file, and changed",
      'Set "changes: optional" if it may.',
    ) ??
    naming(
      "SCOPE_VIOLATION",
      [...new Set(scopes.flatMap((scope) => outsideScope(changed, scope)))],
      "The task changed files outside its scope",
      `Its scope is ${scopes.map((scope) => scope.join(", ")).join(", within ")}.`,
    ) ??
    (request.changes === "required" && changed.length === 0
      ? runError("NO_CHANGES", "The task changed no file.", {
          suggestion: 'Set "changes: optional" or "changes: none" if its answer is enough.',
        })
      : null)
  );
}

/** Names the ignored files that the task left, where their absence may be why it failed. */
export function withDiscarded(error: RunError | null, discarded: readonly string[]): RunError | null {
  if (!error || discarded.length === 0 || !["CHECK_FAILED", "NO_CHANGES"].includes(error.code)) return error;
  const message = `${error.message} Git ignores these, so they were removed first: ${listed(discarded)}.`;
  return { ...error, message, suggestion: error.suggestion ?? 'If the checks need them, have "setup" make them.' };
}
