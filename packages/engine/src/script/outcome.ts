import { currentAttempt } from "../decide/next-step.ts";
import { FlowError, resultOf } from "../flow/result.ts";
import { failureOf } from "../store/attempt.ts";
import type { Progress } from "../store/progress.ts";
import { type BoardTask, nameOf } from "../store/tasks.ts";
import type { Fault } from "./sandbox.ts";

/** What a call of `agent()` is told. */
export interface LeafOutcome {
  readonly value?: unknown;
  readonly error?: Fault & { leaf: string };
  /** The run that landed a change, if it did. */
  readonly changedBy?: string;
}

const STOPPED = { code: "SUBAGENT_STOPPED", message: "A person stopped it." };

/** For a leaf that has finished, well or badly. */
export function outcomeOf(task: BoardTask, progress: Progress, runsDir: string): LeafOutcome {
  const [leaf, attempt] = [nameOf(task), currentAttempt(task, progress)];
  const errorOf = ({ code, message }: Fault) => ({
    code,
    leaf,
    message: `The leaf "${leaf}" failed with ${code}: ${message}`,
  });
  if (task.status !== "completed" || !attempt) {
    return { error: errorOf((task.workerFailed && failureOf(attempt)) || STOPPED) };
  }
  const changedBy = attempt.sealed?.snapshot?.files ? attempt.run : undefined;
  try {
    return { changedBy, value: resultOf(runsDir, attempt.run) };
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    const message = error.message.replace("result_schema", "schema");
    return { changedBy, error: errorOf({ code: "SUBAGENT_OUTPUT_TOO_LARGE", message }) };
  }
}
