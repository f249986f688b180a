/** Something that the user wrote or asked for cannot be used. Nothing has run because of it. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly code: InputErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export type InputErrorCode =
  | "UNREADABLE_FILE"
  | "INVALID_PLAN"
  | "INVALID_CONFIG"
  | "INVALID_PLUGIN"
  | "INVALID_ARGUMENT"
  | "NO_COMMIT"
  | "NO_SANDBOX"
  | "NAME_TAKEN"
  | "BOARD_BUSY"
  | "JOURNAL_MISSING"
  | "HISTORY_MISSING"
  | "NOT_FOUND"
  | "AMBIGUOUS"
  | "REFUSED";

/** What was typed makes no sense. */
export const misuse = (message: string) => new InputError("INVALID_ARGUMENT", message);
