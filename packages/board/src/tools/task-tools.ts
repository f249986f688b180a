import type * as z from "zod";
import { updateTool, verifyTool } from "./changes.ts";
import { createTool, type TaskToolOptions } from "./create.ts";
import { getTool, listTool } from "./reads.ts";
import type { TaskTool } from "./tool.ts";

/** `wf_task_create`, `wf_task_update`, `wf_task_verify`, `wf_task_list` and `wf_task_get`. They write as `root`. */
export function createTaskTools<P, Extra extends z.ZodRawShape = Record<never, never>>(
  options: TaskToolOptions<P, Extra>,
): TaskTool[] {
  return [createTool(options), updateTool(options), verifyTool(options), listTool(options), getTool(options)];
}
