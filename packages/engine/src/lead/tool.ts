import { defineTool, type TaskTool, type ToolResult } from "@aw/board/tools";
import type * as z from "zod";
import { inTurn } from "../store/in-turn.ts";

/** A tool whose caller can give up on it. */
export interface LeadTool extends Omit<TaskTool, "execute"> {
  execute(input: unknown, signal: AbortSignal): Promise<ToolResult>;
}

/** Defines a tool that waits until `signal` aborts at the latest. */
export function patientTool<Input extends z.ZodObject>(
  definition: Pick<TaskTool, "name" | "description"> & {
    input: Input;
    readOnly?: boolean;
    run(input: z.output<Input>, signal: AbortSignal): Promise<string>;
  },
): LeadTool {
  const under = (signal: AbortSignal) => defineTool({ ...definition, run: (input) => definition.run(input, signal) });
  return { ...under(AbortSignal.abort()), execute: (input, signal) => under(signal).execute(input) };
}

/** Has the tools take turns, so that two calls at once cannot each spend the same last allowance. */
export function inTurns(tools: readonly LeadTool[]): LeadTool[] {
  return tools.map((tool) => ({
    ...tool,
    execute: (input, signal) => inTurn(tools, () => tool.execute(input, signal)),
  }));
}
