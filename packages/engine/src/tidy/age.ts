import parse from "parse-duration";
import { InputError } from "../input/error.ts";

const AGE = /^(0|(\d+(\.\d+)? ?(s|m|h|d|w))+)$/;

/** An age in milliseconds. Unlike a timeout it may be zero or months, and it needs a unit: a guess would delete work. */
export function parseAge(text: string): number {
  if (AGE.test(text)) return parse(text) ?? 0;
  throw new InputError(
    "INVALID_ARGUMENT",
    `"${text}" is not an age. Give one such as "12h" or "30d", or "0s" for any.`,
  );
}
