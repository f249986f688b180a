import type { RunError, WorkReport } from "@aw/evidence";
import { compileSchema } from "@aw/subagent";
import { runError } from "../record/errors.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

const ANSWER_LIMIT = 64 * 1024;
const RESULT_LIMIT = 1024 * 1024;

type Answer = Pick<WorkReport, "answer" | "result" | "is_cut">;

/** An agent leads with its conclusion. `value` is what it gave under a schema. */
export function agentAnswer(text: string, value: unknown): Answer {
  const answer = text.slice(0, ANSWER_LIMIT);
  const result = value === undefined && answer !== text ? text : value;
  if (result === undefined) return { answer };
  return JSON.stringify(result).length > RESULT_LIMIT ? { answer, is_cut: true } : { answer, result };
}

/** A command ends with its conclusion. */
export function commandAnswer(stdout: string): Answer {
  return stdout.length > ANSWER_LIMIT ? { answer: stdout.slice(-ANSWER_LIMIT), is_cut: true } : { answer: stdout };
}

const invalid = (message: string, output = "") =>
  runError("RESULT_INVALID", message, {
    output,
    suggestion: "Print one JSON value on stdout, and all else on stderr.",
  });

/** A command's stdout as the value that its schema describes. */
export async function commandResult(stdout: string, schema: JsonSchema): Promise<Answer | RunError> {
  if (Buffer.byteLength(stdout) >= RESULT_LIMIT) return invalid("Its result is past the limit of 1 MiB.");
  const checked = (await compileSchema(schema))(stdout, undefined);
  if (!("value" in checked))
    return invalid("Its output does not satisfy its result schema.", checked.detail?.slice(0, 4000));
  return { answer: stdout.slice(-ANSWER_LIMIT), result: checked.value };
}
