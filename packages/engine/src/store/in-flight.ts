import type { Attempt } from "./attempt.ts";
import type { Progress } from "./progress.ts";

/** The attempts that a fleet has, and may be at work on whether or not an engine is alive. */
export const inFlight = (progress: Progress | undefined): Attempt[] =>
  [...(progress?.attempts.values() ?? [])].filter(({ fleet, sealed }) => fleet && !sealed);
