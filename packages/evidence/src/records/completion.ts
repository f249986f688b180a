import * as z from "zod";
import { commandSchema } from "./check.ts";

const resultSchema = z.enum(["completed", "partial", "failed", "blocked"]);

export const completionSchema = z.object({
  schema: z.literal("aw/completion/v1"),
  result: resultSchema,
  changed_files: z.array(z.string()),
  criteria: z.array(
    z.object({ id: z.string(), result: z.enum(["pass", "fail", "not_verified"]), evidence: z.array(z.string()) }),
  ),
  commands: z.array(z.object({ command: commandSchema, exit_code: z.int() })),
  unresolved: z.array(z.string()),
});

/** An agent's own account of its work. */
export type Completion = z.infer<typeof completionSchema>;

export const completionReviewSchema = z.object({
  status: z.enum(["valid", "invalid", "missing"]),
  /** What it claims. Null if it could not be read. */
  result: resultSchema.nullable(),
  problems: z.array(z.string()),
  /** Commands that it says it ran and that the host did not run: neither confirmed nor contradicted. */
  unconfirmed: z.array(z.string()),
  /** Files that changed and that it does not mention. */
  unmentioned: z.array(z.string()),
});

/** How a completion compares with what the host saw. */
export type CompletionReview = z.infer<typeof completionReviewSchema>;
