import * as z from "zod";
import type { Board } from "../board.ts";
import { BoardError } from "../errors.ts";

/** What goes back to the model. A refusal is a result with `isError`, worded so that the model can correct itself. */
export interface ToolResult {
  content: string;
  isError: boolean;
}

/** A tool that belongs to no agent framework. */
export interface TaskTool {
  name: string;
  description: string;
  /** JSON Schema. */
  inputSchema: { type: "object"; [keyword: string]: unknown };
  /** Whether it never changes the board. */
  readOnly: boolean;
  /** Checks the input itself. Rejects only when the machine fails, as on a full disk. */
  execute(input: unknown): Promise<ToolResult>;
}

/** The host's dispatch loop. */
export interface Dispatcher {
  /** Readiness has changed: start what can start. The tool call waits for this, so it must not wait for workers. */
  sweep(): void | Promise<void>;
}

export interface ToolContext<P> {
  board: Board<P>;
  /** Looked up at each use, so the dispatcher can be made after the tools. */
  dispatcher?: () => Dispatcher | undefined;
}

/** The tools print ids as `#2`, and models copy that. */
export const anyTaskId = z
  .string()
  .min(1)
  .overwrite((id) => id.replace(/^#/, ""));

export const taskId = anyTaskId.describe("The task's id.");

/** Makes a tool in the same form, for a host that adds its own. A `BoardError` from `run` becomes a refusal. */
export function defineTool<Input extends z.ZodObject>(definition: {
  name: string;
  description: string;
  input: Input;
  readOnly?: boolean;
  run(input: z.output<Input>): Promise<string>;
}): TaskTool {
  const { name, description, input, readOnly = false, run } = definition;
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: "input" });
  const refusal = (reason: string) => ({ content: `${name}: ${reason}`, isError: true });

  async function execute(raw: unknown): Promise<ToolResult> {
    const parsed = input.safeParse(raw ?? {});
    if (!parsed.success) return refusal(`the input is not valid.\n${z.prettifyError(parsed.error)}`);
    try {
      return { content: await run(parsed.data), isError: false };
    } catch (error) {
      if (error instanceof BoardError) return refusal(error.message);
      throw error;
    }
  }
  return { name, description, inputSchema: { ...schema, type: "object" }, readOnly, execute };
}

/** Returns a line for the model if the sweep failed. The change is durable, so an error would invite a duplicate. */
export async function sweep<P>({ dispatcher }: ToolContext<P>): Promise<string> {
  try {
    await dispatcher?.()?.sweep();
    return "";
  } catch (error) {
    return `\nThe change is saved, but the host could not start workers: ${error}`;
  }
}
