import { type Command, Option } from "commander";
import { define, family } from "../define.ts";
import { repeated, wholeNumber } from "./values.ts";

/** What another tool's list has no place for. */
function withListOptions(command: Command): Command {
  return command
    .option("--tag <name>", "for Task Master: the tag (default: master)")
    .option("--all", "for a list: its finished items too")
    .option("--check <command>", "for a list: a check for every tree that lands (repeatable)", repeated)
    .option("--setup <command>", "for a list: what readies a worktree")
    .option("--copy <path>", "for a list: an untracked file that tasks need (repeatable)", repeated)
    .option("--agent <name>", "for a list: the agent")
    .option("--name <name>", "for a list: the name of the board and its branch");
}

const withPlanOptions = (command: Command) =>
  withListOptions(
    command
      .option("--set <name=value>", "a value for one of the plan's params (repeatable)", repeated)
      .option("--named-check <name=command>", "a check that the plan can refer to by name (repeatable)", repeated),
  );

export function plans(program: Command): void {
  const group = family(program, "plan", "validate, draw or import a plan, or print a template");
  const add = (usage: string, summary: string, load: Parameters<typeof define>[4]) =>
    define(group, "Commands", usage, summary, load);
  const basics = () => import("../commands/plan.ts");

  withPlanOptions(
    add("validate [plan]", "find the mistakes in a plan, and run nothing", async () => (await basics()).validate),
  );
  withPlanOptions(
    add(
      "graph [plan]",
      "show the order of the tasks, and the critical path",
      async () => (await import("../commands/graph.ts")).graph,
    ).addOption(new Option("--format <format>", "how to draw it").choices(["text", "json", "mermaid", "dot"])),
  );
  withListOptions(
    add(
      "import <file>",
      'print a plan for a Task Master, beads, spec-kit, Markdown or GitHub list; "-" is stdin',
      async () => (await import("../commands/import.ts")).importList,
    ),
  );
  add(
    "template [name] [parts...]",
    "print a plan of a common shape, or list the shapes",
    async () => (await import("../commands/template.ts")).template,
  );
  const workflows = () => import("../commands/workflows.ts");
  add("save <script>", "keep a script, to run it by name", async () => (await workflows()).save).option(
    "--name <name>",
    "by default, its own",
  );
  add("saved", "list the saved scripts", async () => (await workflows()).saved);
  add("types", "print the type declarations of a script's globals", async () => (await workflows()).types);
  add("schema", "print the JSON Schema of a plan", async () => (await basics()).schema);
}

export function packs(program: Command): void {
  const group = family(program, "pack", "scaffold, validate, checksum or archive a prompt pack");
  const add = (name: keyof typeof import("../commands/pack.ts"), summary: string) =>
    define(group, "Commands", `${name} <dir>`, summary, async () => (await import("../commands/pack.ts"))[name]);

  add("scaffold", "write a new pack").option("--phases <n>", "how many phases (default: 1)", wholeNumber);
  add("validate", "find the mistakes in a pack").option("--verify-checksums", "also demand that it has checksums");
  add("checksum", "write the SHA-256 of each of its files to MANIFEST.sha256");
  add("archive", "write a reproducible .tar.zst of it").option("-o, --output <file>", "by default, beside the pack");
}
