import { mkdirSync } from "node:fs";
import { bubblewrap } from "./bubblewrap.ts";
import { cacheVariables } from "./caches.ts";
import { wrapForKeyboard } from "./keyboard.ts";
import { rulesFor } from "./rules.ts";
import type { Command, Confinement } from "./sandbox.ts";
import { seatbelt } from "./seatbelt.ts";

/** The command that runs `command` inside `sandbox`. */
export function confine(command: Command, sandbox: Confinement, { onTerminal = false } = {}): Command {
  for (const folder of [sandbox.temp, sandbox.caches]) if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const inner = { ...command, env: { ...command.env, ...sandboxVariables(sandbox, command.cwd) } };
  const rules = rulesFor(command, sandbox);
  if (sandbox.level === "seatbelt") return seatbelt(inner, rules, sandbox);
  const wrap = (wrapped: Command) => bubblewrap(wrapped, rules, sandbox);
  return onTerminal ? wrapForKeyboard(inner, wrap) : wrap(inner);
}

/** What the sandbox adds to a command's environment. */
export function sandboxVariables({ level, temp, caches }: Confinement, cwd: string): Record<string, string> {
  return { TMPDIR: level === "bubblewrap" ? "/tmp" : temp, ...(caches ? cacheVariables(caches, cwd) : {}) };
}
