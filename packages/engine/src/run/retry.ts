import type { Config } from "../config/config.ts";
import { isPlanEdited } from "../plan/load.ts";
import { scriptOf } from "../plan/plan.ts";
import type { Reading } from "../status/read.ts";

/** What to tell a person whose request goes to a board that is behind its plan file. */
export const PLAN_EDITED = 'The plan was edited after it was run. Only "aw run" takes up the edits.';

/** What whoever asks for a retry has to do besides asking. */
export interface RetryDuties {
  /** For `sendRequest`. An edited plan's tasks are only queued, since they would run as they were. */
  readonly runRetried: boolean;
  /** Only the script knows what a leaf's result is for, so with none running the asker runs it. */
  readonly runsScript: boolean;
  readonly notice: string | undefined;
}

/** How a retry on this board is carried out, by the command line and the dashboard alike. */
export function retryDutiesOf(reading: Reading, config: Config): RetryDuties {
  if (scriptOf(reading.plan.source))
    return { runRetried: false, runsScript: !reading.isEngineAlive, notice: undefined };
  const isEdited = isPlanEdited(reading, config);
  return { runRetried: !isEdited, runsScript: false, notice: isEdited ? PLAN_EDITED : undefined };
}
