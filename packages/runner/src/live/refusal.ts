/** What was asked of a run cannot be done. Nothing was recorded. */
export class RefusedError extends Error {
  override readonly name = "InputError";
  readonly code = "REFUSED";
}
