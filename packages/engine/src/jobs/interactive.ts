import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "@aw/runner";

/** The argv that starts `aw`. */
export type Self = readonly [string, ...string[]];

const commandIn = (scratch: string) => join(scratch, "bin", "aw");

/** The prompt of an interactive `claude` or `codex`, which has no other way to learn how it is reached and ends. */
export function briefed(prompt: string, scratch: string): string {
  const aw = shellWord(commandIn(scratch));
  const brief = [
    `Messages for you arrive in an inbox. Between steps, and before you finish, read it by running: ${aw} message inbox`,
    `Act on each one, and acknowledge it by running: ${aw} message ack ID`,
    `When the task is finished, end this session by running: ${aw} message done "a short summary"`,
  ].join("\n");
  // A retry's prompt has it already.
  return `${prompt.replace(brief, "").trimEnd()}\n\n${brief}`;
}

/** Writes the `aw` that the brief names, since the agent's PATH may have none, or another. */
export function provideAw(scratch: string, self: Self): void {
  const command = commandIn(scratch);
  mkdirSync(dirname(command), { recursive: true, mode: 0o700 });
  const argv = self.map((path) => shellWord(realpathSync(path)));
  writeFileSync(command, `#!/bin/sh\nexec ${argv.join(" ")} "$@"\n`, { mode: 0o700 });
}

/** What a sandbox must show for that `aw` to start, wherever it is installed. */
export function filesOfAw(scratch: string, [node, ...scripts]: Self): string[] {
  const bundles = scripts.map((script) => dirname(realpathSync(script)));
  return [commandIn(scratch), node, ...bundles.flatMap((bundle) => [bundle, join(bundle, "..", "package.json")])];
}
