/** Why a journal refused or failed. */
export type JournalErrorCode =
  "JOURNAL_DAMAGED" | "JOURNAL_RECORD_REFUSED" | "JOURNAL_WRITE_FAILED" | "JOURNAL_REPLACED" | "JOURNAL_CLOSED";

/** A failure with a stable `code`, the file's `path` and, where one line is at fault, its `line` (from 1). */
export class JournalError extends Error {
  override readonly name = "JournalError";
  readonly code: JournalErrorCode;
  readonly path: string;
  readonly line: number | undefined;

  constructor(code: JournalErrorCode, problem: string, where: { path: string; line?: number; cause?: unknown }) {
    const { path, line, cause } = where;
    super(`${path}${line === undefined ? "" : `:${line}`}: ${problem}`, cause === undefined ? {} : { cause });
    this.code = code;
    this.path = path;
    this.line = line;
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const hasCode = (error: unknown, code: string) => (error as NodeJS.ErrnoException | null)?.code === code;
