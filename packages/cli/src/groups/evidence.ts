import type { Command } from "commander";
import { BOARD_OPTION, define } from "../define.ts";

export function evidence(program: Command): void {
  define(
    program,
    "Evidence",
    "verify [board|run]",
    "check every receipt, signature and commit",
    async () => (await import("../commands/verify.ts")).verify,
  ).option(...BOARD_OPTION);
}
