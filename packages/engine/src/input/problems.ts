import type * as z from "zod";
import { offer, suggest } from "./suggest.ts";

export type Path = readonly PropertyKey[];

/** One thing wrong with a document. */
export interface Problem {
  readonly path: Path;
  readonly message: string;
  /** Whether the last key of the path is at fault, rather than its value. */
  readonly isKey?: boolean;
}

/** A union's error message may be this and the index of the option whose errors are to be shown. */
export const CHOSEN = "option ";

const EXPECTED: Record<string, string> = {
  string: "text",
  array: "a list",
  object: "a table of keys and values",
  record: "a table of keys and values",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
};

/** By key: what other tools call it. */
const ELSEWHERE: Record<string, string[]> = {
  id: ["name", "title", "key"],
  run: ["command", "cmd", "script", "shell"],
  prompt: ["description", "instructions", "goal"],
  depends_on: ["needs", "deps", "dependencies", "depends", "requires", "after"],
  tasks: ["steps", "jobs"],
  checks: ["test", "tests"],
  scope: ["files", "paths"],
};

function suggestKey(typed: string, keys: readonly string[]): string {
  const meant = keys.find((key) => ELSEWHERE[key]?.includes(typed));
  return suggest(meant ?? typed, keys, "keys here");
}

/**
 * Parses `value`, and words what is wrong with it for the person who wrote it. `jitless` spares compiling the schema,
 * which only many values earn back.
 */
export function validate<S extends z.ZodType>(
  schema: S,
  value: unknown,
  { jitless = false } = {},
): { data: z.output<S> } | { problems: Problem[] } {
  const result = schema.safeParse(value, { error: word, jitless });
  return result.success ? { data: result.data } : { problems: result.error.issues.flatMap(toProblems) };
}

function word(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing. Add it.";
      return `must be ${EXPECTED[issue.expected] ?? issue.expected}.${issue.expected === "object" ? keysOf(issue.inst) : ""}`;
    case "invalid_value":
      return `cannot be ${JSON.stringify(issue.input)}. ${suggest(String(issue.input), issue.values.map(String), "choices")}`;
    case "too_small":
      return issue.origin === "number"
        ? `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}.`
        : "is empty. Fill it in.";
    case "too_big":
      return `is past the limit of ${issue.maximum}.`;
    case "unrecognized_keys":
      // Only here is the schema at hand, so its keys travel in the message.
      return Object.keys((issue.inst as z.ZodObject).shape).join(" ");
    default:
      return undefined;
  }
}

function keysOf(schema: unknown): string {
  const keys = Object.keys((schema as Partial<z.ZodObject> | undefined)?.shape ?? {});
  return keys.length > 0 ? ` ${offer(keys, "keys")}` : "";
}

function toProblems(issue: z.core.$ZodIssue): Problem[] {
  if (issue.code === "invalid_union" && issue.message.startsWith(CHOSEN)) {
    const inner = issue.errors[Number(issue.message.slice(CHOSEN.length))] ?? [];
    return inner.flatMap((cause) => toProblems({ ...cause, path: [...issue.path, ...cause.path] }));
  }
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({
      path: [...issue.path, key],
      isKey: true,
      message: `unknown key "${key}". ${suggestKey(key, issue.message.split(" "))}`,
    }));
  }
  const key = issue.path.findLast((step) => typeof step === "string");
  const subject =
    key === undefined ? "the file" : typeof issue.path.at(-1) === "number" ? `an item of "${key}"` : `"${key}"`;
  const message = issue.code === "invalid_key" ? issue.issues[0]?.message : issue.message;
  return [{ path: issue.path, message: `${subject} ${message}` }];
}

const SHOWN = 10;

/** One line for each problem, up to a screenful. */
export function report(problems: readonly Problem[], place: (problem: Problem) => string): string {
  const lines = problems.slice(0, SHOWN).map((problem) => `${place(problem)}  ${problem.message}`);
  return [...lines, ...(problems.length > SHOWN ? [`and ${problems.length - SHOWN} more`] : [])].join("\n");
}
