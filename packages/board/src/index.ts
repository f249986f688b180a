export { JournalError } from "@aw/journal";
export { Board } from "./board.ts";
export { BoardError, type BoardErrorCode } from "./errors.ts";
export type { NewTask, Report, TaskEdit, TransitionOptions } from "./inputs.ts";
export type { BoardLocation } from "./location.ts";
export { refusalOf } from "./matrix.ts";
export type { BoardEvent, BoardListener } from "./observers.ts";
export {
  type Actor,
  type ChecksOutcome,
  type Comment,
  type Hold,
  STATUSES,
  type Status,
  type Task,
  type VerifyPolicy,
  type Worker,
} from "./task.ts";
export { type TaskJson, taskToJson } from "./task-json.ts";
export type { BoardTransaction } from "./transaction.ts";
export type { BoardView } from "./view.ts";
