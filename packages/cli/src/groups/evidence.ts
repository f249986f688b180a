import { type Command, Option } from "commander";
import { BOARD_OPTION, define } from "../define.ts";

export function evidence(program: Command): void {
  define(
    program,
    "Evidence",
    "verify [board|job|run]",
    "check every receipt, signature and commit",
    async () => (await import("../commands/verify.ts")).verify,
  ).option(...BOARD_OPTION);
  define(
    program,
    "Evidence",
    "list",
    "list jobs, by lead session",
    async () => (await import("../commands/list.ts")).list,
  )
    .option("--session <id>", "only those of this lead session")
    .option("--run-id <name>", "only those of this group")
    .option("--phase <name>", "only those of this phase")
    .option("--label <name>", "only those with this label")
    .addOption(new Option("--status <status>", "only those").choices(["running", "held", "done", "failed", "stopped"]));
}
