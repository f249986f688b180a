import { type Command, Option } from "commander";
import { define, family } from "../define.ts";
import { level, repeated } from "./values.ts";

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
    .option("--level <n>", "its model: 1 fast, 2 default, 3 strong", level)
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
