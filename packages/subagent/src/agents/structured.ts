import { Refusal, type Verdict } from "../results/result.ts";

export type AnswerCheck = (answer: string, structured: unknown) => { value: unknown } | Verdict;

const mismatch = (detail: string): Verdict => ({
  error_code: "SUBAGENT_FAILED",
  error_msg: "The agent's answer does not satisfy the schema.",
  suggestion: "Ask for the format in the prompt, or use a stronger model.",
  detail,
});

/** Compiles a JSON Schema. The host always checks, because codex never does and claude lets prose through. */
export async function compileSchema(schema: Record<string, unknown>): Promise<AnswerCheck> {
  const isDraft7 = String(schema.$schema).includes("draft-07");
  const [{ default: Ajv }, { default: addFormats }] = await Promise.all([
    isDraft7 ? import("ajv") : import("ajv/dist/2020.js"),
    import("ajv-formats"),
  ]);
  const ajv = addFormats(new Ajv({ strict: false, allErrors: true, logger: false }));
  const compile = () => {
    try {
      return ajv.compile(schema);
    } catch (error) {
      throw new Refusal("SUBAGENT_BAD_ARGS", `schema: ${(error as Error).message}`);
    }
  };
  const validate = compile();

  return (answer, structured) => {
    let value = structured;
    try {
      if (value === undefined) value = JSON.parse(answer);
    } catch {
      return mismatch(`The answer is not JSON: ${answer}`);
    }
    return validate(value) ? { value } : mismatch(ajv.errorsText(validate.errors, { dataVar: "answer" }));
  };
}
