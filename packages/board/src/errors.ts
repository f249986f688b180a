/** Why the board refused. */
export type BoardErrorCode =
  | "INVALID_INPUT"
  | "TASK_NOT_FOUND"
  | "ILLEGAL_TRANSITION"
  | "ALREADY_CLAIMED"
  | "STALE_ATTEMPT"
  | "TASK_HELD"
  | "TASK_COMPLETED"
  | "TASK_RUNNING"
  | "HAS_DEPENDENTS"
  | "INVALID_BATCH"
  | "INVALID_LOG"
  | "BOARD_NOT_EMPTY"
  | "BOARD_CLOSED";

/** A refusal. The board is as it was. Failures of the disk are `JournalError`s instead. */
export class BoardError extends Error {
  override readonly name = "BoardError";
  readonly code: BoardErrorCode;
  /** The task at fault, where there is one. */
  readonly taskId: string | undefined;

  constructor(code: BoardErrorCode, message: string, taskId?: string) {
    super(message);
    this.code = code;
    this.taskId = taskId;
  }
}

export const notFound = (id: string) =>
  new BoardError("TASK_NOT_FOUND", `There is no task ${JSON.stringify(id)}. List the board to see its ids.`, id);
