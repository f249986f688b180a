import type { Command } from "commander";
import { BOARD_OPTION, define } from "../define.ts";

export function control(program: Command): void {
  const group = "Control";
  define(
    program,
    group,
    "retry <task>",
    "run a task again; if it was completed, its dependents too",
    async () => (await import("../commands/retry.ts")).retry,
  )
    .option("-m, --note <text>", "what the next attempt should know")
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "stop [task]",
    "stop a running board, or one task",
    async () => (await import("../commands/stop.ts")).stop,
  ).option(...BOARD_OPTION);
}
