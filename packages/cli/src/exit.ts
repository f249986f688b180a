import { plain, printJson } from "./print/terminal.ts";

export const EXIT = { done: 0, failed: 1, badInput: 2, waiting: 3, timeout: 124, interrupted: 130 } as const;

export const EXIT_OF_STATE = {
  done: EXIT.done,
  failed: EXIT.failed,
  waiting: EXIT.waiting,
  stopped: EXIT.interrupted,
  running: EXIT.timeout,
} as const;

/** Errors that say that the place, rather than the work in it, is wrong. */
const UNUSABLE = ["NO_REPOSITORY", "GIT_UNUSABLE", "LFS_MISSING", "SIGNING_FAILED", "FLEET_UNUSABLE"];

/** The libraries' words for what every command reports alike. */
const SYNONYMS: Record<string, string> = {
  TASK_NOT_FOUND: "NOT_FOUND",
  INVALID_INPUT: "INVALID_ARGUMENT",
  INVALID_QUERY: "INVALID_ARGUMENT",
};

/** Prints an error and returns its exit code. It goes by names, so that no library has to be loaded for it. */
export function reportError(error: unknown, json: boolean): number {
  const { name, code, message, stack } = (
    error instanceof Error ? error : new Error(String(error))
  ) as NodeJS.ErrnoException;
  const isBadInput =
    name === "InputError" ||
    code === "INVALID_QUERY" ||
    (name === "BoardError" && code !== "ALREADY_CLAIMED") ||
    UNUSABLE.includes(code ?? "");
  // An error with no code is a fault in aw, and its stack is what a report needs.
  console.error(plain(code ? message : (stack ?? message)));
  if (code === "ENOSPC") console.error('The disk is full. Make room, as with "aw gc", and run the command again.');
  if (json) printJson({ ok: false, error: { code: SYNONYMS[code ?? ""] ?? code ?? "INTERNAL", message } });
  if (name === "PaidWorkError") return EXIT.waiting;
  return isBadInput ? EXIT.badInput : EXIT.failed;
}
