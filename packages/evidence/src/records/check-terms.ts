// Apart from the schemas, so that a view can read a check without loading zod.
import type { Command } from "./check.ts";

/** A command that must pass, alone or with terms. No two checks that name one `lock` run at once. */
export type Check = Command | { readonly run: Command; readonly lock?: string; readonly timeoutMs?: number };

/** A check in its long form. */
export const termsOf = (check: Check): Exclude<Check, Command> =>
  typeof check === "string" || Array.isArray(check) ? { run: check } : check;

/** What the check runs. */
export const commandOf = (check: Check): Command => termsOf(check).run;

/** How a command is started: text by the shell, and a list as it is. */
export const argvOf = (command: Command): string[] => (typeof command === "string" ? ["sh", "-c", command] : command);
