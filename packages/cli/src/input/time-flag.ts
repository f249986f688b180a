import { DURATION_CURE, parseDuration } from "@aw/engine/jobs";
import { InputError } from "@aw/engine/status";

/** The milliseconds that a flag's value stands for. */
export function milliseconds(flag: string, text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InputError("INVALID_ARGUMENT", `${flag} ${DURATION_CURE}`);
  return ms;
}

/** The signal of `--timeout`. */
export const deadlineOf = (timeout: string | undefined, flag = "--timeout"): AbortSignal | undefined =>
  timeout === undefined ? undefined : AbortSignal.timeout(milliseconds(flag, timeout));

/** As {@link deadlineOf}, for a command that only waits: no time at all has it look once. */
export const patienceOf = (timeout: string | undefined): AbortSignal | undefined =>
  /^0s?$/.test(timeout ?? "") ? AbortSignal.abort() : deadlineOf(timeout);

/** The moment that a flag's value stands for: a date, or a time ago. */
export function pastTime(flag: string, text: string): Date {
  const ago = parseDuration(text, Number.POSITIVE_INFINITY) ?? Number.NaN;
  const time = new Date(/^\d{4}-\d\d-\d\d/.test(text) ? text : Date.now() - ago);
  if (!Number.isNaN(time.getTime())) return time;
  throw new InputError(
    "INVALID_ARGUMENT",
    `${flag} takes a date such as 2030-01-31, or a time ago such as 2h or 7d, not "${text}".`,
  );
}
