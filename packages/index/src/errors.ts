export type IndexErrorCode = "SQLITE_MISSING" | "INVALID_QUERY";

/** The index cannot be used on this machine, or cannot answer what it was asked. */
export class IndexError extends Error {
  override readonly name = "IndexError";

  constructor(
    readonly code: IndexErrorCode,
    message: string,
  ) {
    super(message);
  }
}
