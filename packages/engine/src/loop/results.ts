import { receiptDigest } from "@aw/evidence";
import { RunFolder } from "@aw/runner";
import type { Config } from "../config/config.ts";
import { type ResultOf, resultIn } from "../decide/result.ts";
import type { Attempt } from "../store/attempt.ts";
import { type Project, runsDirOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { sealedEntries } from "./attempt.ts";

/** The results on a board, as they will be once an engine has recovered it. Nothing is written. */
export function resultsOn({ project, config }: { project: Project; config: Config }, progress: Progress): ResultOf {
  function unrecorded(attempt: Attempt) {
    const folder = new RunFolder(runsDirOf(project), attempt.run);
    const receiptSha256 = receiptDigest(folder.dir);
    if (!receiptSha256) return [];
    return sealedEntries(config, progress, attempt, { outcome: folder.readOutcome(), receiptSha256 });
  }
  return (task) => resultIn(progress, task, unrecorded);
}
