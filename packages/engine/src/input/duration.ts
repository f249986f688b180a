import parse from "parse-duration";

const DURATION =
  /^(\d+(\.\d+)?|(\d+(\.\d+)? ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?) ?)+)$/i;
// Node's timers cannot wait longer.
const LONGEST_MS = 2 ** 31 - 1;

export const DURATION_CURE = 'must be a time from 1ms to 24d, such as "90s", "20m" or "1h30m".';

/** Milliseconds, or undefined if `text` is not a duration. A bare number is seconds. */
export function parseDuration(text: string, longestMs = LONGEST_MS): number | undefined {
  const ms = DURATION.test(text) ? Math.round((parse(text, "s") ?? 0) * 1000) : 0;
  return ms > 0 && ms <= longestMs ? ms : undefined;
}
