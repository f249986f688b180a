export type { CreateExtension, TaskToolOptions } from "./create.ts";
export { createTaskTools } from "./task-tools.ts";
export { type Dispatcher, defineTool, type TaskTool, type ToolResult } from "./tool.ts";
