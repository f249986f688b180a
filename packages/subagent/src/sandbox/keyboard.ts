import { spawnSync } from "node:child_process";
import type { Command } from "./sandbox.ts";

const ENV = "/usr/bin/env";
/** A shell cannot undo the ignoring of a signal that it inherited. */
const RESTORE = "--default-signal=INT,QUIT";

/**
 * Wraps a command for a terminal, which signals the whole process group. The wrapper would die of Ctrl-C and take the
 * command with it, so it ignores what the command still gets. Where `env` cannot do its part, both get it.
 */
export function wrapForKeyboard(command: Command, wrap: (command: Command) => Command): Command {
  if (spawnSync(ENV, [RESTORE, ENV], { env: {}, stdio: "ignore" }).status !== 0) return wrap(command);
  // Through a shell, since env would take a path with "=" in it for a variable.
  const restored = [RESTORE, "/bin/sh", "-c", 'exec "$0" "$@"', command.program, ...command.args];
  const wrapped = wrap({ ...command, program: ENV, args: restored });
  const ignoring = ["-c", `trap '' INT QUIT; exec "$0" "$@"`, wrapped.program, ...wrapped.args];
  return { ...wrapped, program: "/bin/sh", args: ignoring };
}
