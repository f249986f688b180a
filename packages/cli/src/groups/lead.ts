import type { Command } from "commander";
import { define } from "../define.ts";
import { budget, repeated, wholeNumber } from "./values.ts";

/** The settings of an open board. They are remembered, so a later command need not repeat them. */
function withSettings(command: Command): Command {
  return command
    .option("--check <command>", "a check for every tree that lands (repeatable)", repeated)
    .option("--named-check <name=command>", "a check that the lead can ask for by name (repeatable)", repeated)
    .option("--settings <plan>", "take setup, copy, env, checks and the rest from a plan file")
    .option("--worker <agent>", "an agent that the lead may use (repeatable); by default, all", repeated)
    .option("--budget-usd <dollars>", "the most that all agents may spend", budget)
    .option("--budget-tokens <n>", "the same in tokens", wholeNumber)
    .option("-j, --concurrency <n>", "how many tasks run at once", wholeNumber);
}

export function lead(program: Command): void {
  withSettings(
    define(
      program,
      "Start other ways",
      "lead <goal>",
      "have a lead agent plan a goal and see it through",
      async () => (await import("../commands/lead.ts")).lead,
    ),
  )
    .option("--agent <name>", "the lead")
    .option("--model <name>", "the lead's model")
    .option("--board <name>", "the name of the board and its branch")
    .option("--plan-only", "write a plan file, and run none of it")
    .option("-o, --output <file>", "with --plan-only: the file")
    .option("--fresh", "start over from HEAD")
    .option("--timeout <time>", "stop after this long, ready to continue");
}

export function serve(program: Command): void {
  withSettings(
    define(
      program,
      "Serve",
      "mcp",
      "let an MCP client read runs and boards, or with --board lead one",
      async () => (await import("../commands/mcp.ts")).mcp,
    ),
  ).option("--board <name>", "the board, which is made if it is new");
}
