import * as z from "zod";
import { type Check, commandOf } from "./check-terms.ts";

export const commandSchema = z.union([z.string(), z.array(z.string())]);

/** A string is for `sh -c`; a list is an argv. */
export type Command = z.infer<typeof commandSchema>;

export const checkResultSchema = z.object({
  command: commandSchema,
  passed: z.boolean(),
  /** It failed, and then passed on the same tree. */
  flaky: z.literal(true).optional(),
  exit_code: z.number().nullable(),
  duration_ms: z.number(),
  /** The name of the file that holds its output. */
  log: z.string(),
});

export type CheckResult = z.infer<typeof checkResultSchema>;

/** A command for people to read. It is not quoted for a shell. */
export const commandText = (check: Check): string => [commandOf(check)].flat().join(" ");

/** The same for two spellings of a command that differ only in white space. */
export const commandKey = (command: Command): string => commandText(command).trim().replace(/\s+/g, " ");
