import type { Fault } from "@aw/evidence";
import { printJson } from "./terminal.ts";

/** Why a command failed. */
export interface Problem {
  readonly code: string;
  readonly message: string;
}

/** The one shape of a command that can fail: `ok`, what it found, and an `error` unless it is ok. */
export const printOutcome = (found: object, error: Problem | undefined): void =>
  printJson({ ok: error === undefined, ...found, error });

/** Undefined if there is no reason. */
export const problemOf = (code: string, reasons: readonly string[]): Problem | undefined =>
  reasons.length > 0
    ? { code, message: reasons[0] + (reasons.length > 1 ? ` (and ${reasons.length - 1} more)` : "") }
    : undefined;

export const unverified = (faults: readonly Fault[]) =>
  problemOf(
    "NOT_VERIFIED",
    faults.map(({ file, problem }) => `${file} ${problem}`),
  );

/** The envelope of a job or a probe, which has a failure in fields of its own too. */
export const withError = <T extends { ok: true } | { ok: false; error_code: string; error_msg: string }>(
  envelope: T,
) => (envelope.ok ? envelope : { ...envelope, error: { code: envelope.error_code, message: envelope.error_msg } });
