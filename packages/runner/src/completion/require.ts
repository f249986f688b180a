import type { CompletionReview, RunError } from "@aw/evidence";
import { runError } from "../record/errors.ts";
import { HANDOVER_FILE } from "./handover.ts";

/** What the agent of a task that requires a completion is told. */
export const COMPLETION_BRIEF = `When you finish, write ${HANDOVER_FILE} at the top of your working tree. It is compared with what really changed and with the checks, and is not committed.

\`\`\`json
{
  "schema": "aw/completion/v1",
  "result": "completed | partial | failed | blocked",
  "changed_files": ["<path>"],
  "criteria": [{ "id": "<what was asked>", "result": "pass | fail | not_verified", "evidence": ["<how you know>"] }],
  "commands": [{ "command": "<what you ran>", "exit_code": 0 }],
  "unresolved": ["<what is left; an empty list if completed>"]
}
\`\`\``;

/** Why a task that requires a completion fails on this one, if it does. */
export function completionFailure({ status, result, problems }: CompletionReview): RunError | null {
  if (status !== "valid") return runError("COMPLETION_INVALID", `Its completion is ${status}. ${problems.join(" ")}`);
  if (result === "completed") return null;
  return runError("TASK_UNFINISHED", `Its completion says ${result}.`, {
    suggestion: "completion.json in the run's folder lists what is unresolved.",
  });
}
