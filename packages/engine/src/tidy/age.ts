import { parseDuration } from "../input/duration.ts";
import { InputError } from "../input/error.ts";

/** An age in milliseconds. Unlike a timeout it may be zero or months, and it needs a unit: a guess would delete work. */
export function parseAge(text: string): number {
  if (/^0(ms|[smhdw])?$/i.test(text)) return 0;
  const ms = /[a-z]/i.test(text) ? parseDuration(text, Number.POSITIVE_INFINITY) : undefined;
  if (ms !== undefined) return ms;
  throw new InputError(
    "INVALID_ARGUMENT",
    `"${text}" is not an age. Give one such as "12h" or "30d", or "0s" for any.`,
  );
}
