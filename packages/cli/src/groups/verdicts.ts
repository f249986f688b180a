import type { Command } from "commander";
import { BOARD_OPTION, define } from "../define.ts";

export function verdicts(program: Command): void {
  const group = "Decide whether a task lands";
  const load = () => import("../commands/verdict.ts");
  define(
    program,
    group,
    "approve <task>",
    "land a result that needs review, or pass a gate",
    async () => (await load()).approve,
  )
    .option("-m, --note <text>", "a note for the record")
    .option(...BOARD_OPTION);
  define(program, group, "reject <task>", "send a result back, or hold a gate", async () => (await load()).reject)
    .option("-m, --note <text>", "what the next attempt should know")
    .option(...BOARD_OPTION);
}
