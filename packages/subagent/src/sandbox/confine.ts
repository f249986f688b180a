import { mkdirSync } from "node:fs";
import { bubblewrap } from "./bubblewrap.ts";
import { cacheVariables } from "./caches.ts";
import { rulesFor } from "./rules.ts";
import type { Command, Confinement } from "./sandbox.ts";
import { seatbelt } from "./seatbelt.ts";

/** The command that runs `command` inside `sandbox`. */
export function confine(command: Command, sandbox: Confinement): Command {
  for (const folder of [sandbox.temp, sandbox.caches]) if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const wrap = sandbox.level === "bubblewrap" ? bubblewrap : seatbelt;
  const env = { ...command.env, ...sandboxVariables(sandbox) };
  return wrap({ ...command, env }, rulesFor(command, sandbox), sandbox);
}

/** What the sandbox adds to a command's environment. */
export function sandboxVariables({ level, temp, caches }: Confinement): Record<string, string> {
  return { TMPDIR: level === "bubblewrap" ? "/tmp" : temp, ...(caches ? cacheVariables(caches) : {}) };
}
