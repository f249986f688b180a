import * as z from "zod";

export const commandSchema = z.union([z.string(), z.array(z.string())]);

/** A string is for `sh -c`; a list is an argv. */
export type Command = z.infer<typeof commandSchema>;

export const checkResultSchema = z.object({
  command: commandSchema,
  passed: z.boolean(),
  exit_code: z.number().nullable(),
  duration_ms: z.number(),
  /** The name of the file that holds its output. */
  log: z.string(),
});

export type CheckResult = z.infer<typeof checkResultSchema>;

/** A command for people to read. It is not quoted for a shell. */
export const commandText = (command: Command): string => (typeof command === "string" ? command : command.join(" "));
