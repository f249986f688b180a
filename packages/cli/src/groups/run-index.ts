import { type Command, Option } from "commander";
import { define, family, tierOption } from "../define.ts";
import { wholeNumber } from "./values.ts";

export function runIndex(program: Command, group: string): void {
  type Handlers = typeof import("../commands/index.ts");
  const add = (parent: Command, usage: string, summary: string, handler: keyof Handlers) =>
    define(
      parent,
      parent === program ? group : "Commands",
      usage,
      summary,
      async () => (await import("../commands/index.ts"))[handler],
    );
  const tabular = (command: Command, ...filters: string[]) => {
    for (const filter of filters) {
      const [value, about] = [
        ["run", "task", "ticket"].includes(filter) ? "id" : "name",
        `only those with this ${filter}`,
      ];
      command.addOption(filter === "tier" ? tierOption(about) : new Option(`--${filter} <${value}>`, about));
    }
    if (filters.length > 0)
      command.option("--since <time>", "only those from this date on, or from this long ago (2h, 7d)");
    return command.addOption(new Option("--format <format>", "how to print the rows").choices(["text", "json", "csv"]));
  };
  const filters = ["board", "task", "agent", "model", "ticket", "tier"];

  const parent = family(program, "index", "search every run on this machine", group);
  tabular(
    add(parent, "query <what>", "list runs, incidents, permissions, performance, boards, tasks or errors", "query"),
    "run",
    "state",
    "kind",
    ...filters,
  ).option("--limit <n>", "the most rows; 50 in a table, and otherwise all", wholeNumber);
  tabular(add(parent, "sql <select>", "ask in SQL, which can only read", "sql"));
  add(parent, "status", "say how fresh it is", "status");
  add(parent, "sync", "read what has changed; every query does this first", "sync");
  add(parent, "rebuild", "make it again from the evidence", "rebuild");
  add(parent, "verify", "compare it with every receipt", "verify")
    .option("--full", "and with every byte")
    .option("--review <run>", "also say whether this run is intact, passed and reviewed");
  tabular(add(program, "stats", "cost, first-try pass rate and duration, by agent and model", "stats"), ...filters);
}
