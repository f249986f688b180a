export type { BoardTask, Payload, Tasks } from "../store/tasks.ts";
export { TaskList } from "./task-list.ts";
