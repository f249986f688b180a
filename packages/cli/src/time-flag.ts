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
