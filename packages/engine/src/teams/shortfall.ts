import type { RunError } from "@aw/evidence";
import { runError } from "@aw/runner";
import { phaseOf } from "../status/phase.ts";
import type { Reading } from "../status/read.ts";
import { failureOf } from "../store/attempt.ts";
import { LEAD } from "../store/tasks.ts";

const MOST_NAMED = 20;

/** Why a team that has come to rest has not done its job, if it has not. Its lead's runs count `from` that index on. */
export function shortfallOf({ progress, history, tasks }: Reading, from: number): RunError | undefined {
  const lead = progress.attemptsOf(LEAD).slice(from).at(-1);
  const open = tasks.list().filter(({ worker, status }) => worker && status !== "completed");
  const hasFinished = lead?.sealed?.verdict === "passed";
  if (hasFinished && open.length === 0) return undefined;

  const pause = history.pauses.at(0);
  const cause = (!hasFinished && !lead?.sealed?.waived && failureOf(lead)) || pause;
  if (cause) {
    const { code, message, last_lines, ...details } = cause;
    const whose = cause === pause ? "The team is paused." : "Its lead failed.";
    return runError(code, `${whose} ${message}`, { ...details, output: last_lines.join("\n") });
  }
  const named = open
    .slice(0, MOST_NAMED)
    .map((task) => `#${task.id} (${phaseOf(task, progress, history, false).replace("_", " ")})`);
  const message = hasFinished
    ? `Its lead finished with ${open.length} of its tasks neither landed nor deleted: ${named.join(", ")}.`
    : "Its lead did not finish.";
  return runError("TEAM_UNFINISHED", message);
}
