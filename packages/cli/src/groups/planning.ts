import { type Command, InvalidArgumentError, Option } from "commander";
import { budget, define, family, repeated, wholeNumber } from "../define.ts";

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

export function tasks(program: Command): void {
  const group = family(program, "task", "add, list, claim and finish a board's tasks");
  type Handlers = typeof import("../commands/task.ts");
  const add = (usage: string, summary: string, handler: keyof Handlers) =>
    define(group, "Commands", usage, summary, async () => (await import("../commands/task.ts"))[handler]).option(
      "--board <name>",
      "the board; by default $AW_BOARD, or the only one",
    );

  add("add <subject>", "add a task and print its id", "add")
    .option("-d, --description <text>", "the brief")
    .option("--depends-on <ids>", "tasks that must be completed first (repeatable)", repeated)
    .option("--agent <name>", "have this agent do it")
    .option("--level <n>", "its model: 1 fast, 2 default, 3 strong", (value) => {
      if (!/^[123]$/.test(value)) throw new InvalidArgumentError("Give 1, 2 or 3.");
      return Number(value);
    })
    .option("--check <command>", "a check that its result must pass (repeatable)", repeated)
    .addOption(new Option("--verify <policy>", "what decides that it lands").choices(["leader", "checks", "auto"]));
  add("list", "list the tasks", "list").addOption(
    new Option("--status <status>", "only those with this status").choices([
      "blocked",
      "pending",
      "running",
      "verifying",
      "completed",
    ]),
  );
  add("ready", "list the tasks that can start", "ready");
  add("show <id>", "show one task in full", "show");
  add("update <id>", "edit a task, or add a note", "update")
    .option("--subject <text>", "a new title")
    .option("-d, --description <text>", "a new brief")
    .option("-m, --note <text>", "a note, which later attempts are told")
    .option("--release", "give up a claim, so that another can take the task");
  add("rm <id>", "remove a task that nothing depends on", "rm").alias("remove");
  add("claim [id]", "take a task, or the first that is ready, and print its id", "claim").option(
    "--owner <name>",
    "who takes it (default: you)",
  );
  add("done <id>", "complete a task that has no agent", "done")
    .option("--owner <name>", "who claimed it (default: you)")
    .option("-m, --note <text>", "a note for the record");
  add("import <file>", "load an evva workflow log into a new board", "importLog");
}
