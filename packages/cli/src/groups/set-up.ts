import { type Command, Option } from "commander";
import { define } from "../define.ts";
import { extend } from "./extend.ts";
import { repeated } from "./values.ts";

export function setUp(program: Command): void {
  const group = "Set up and tidy";
  define(
    program,
    group,
    "init [file]",
    "write a starter plan for this repository",
    async () => (await import("../commands/init.ts")).init,
  ).option("--skill", "in place of a plan, write a skill that teaches claude and codex to use aw");
  define(
    program,
    group,
    "doctor [plan]",
    "check what aw needs on this machine; with a plan, try its setup and checks in the sandbox",
    async () => (await import("../commands/doctor.ts")).doctor,
  )
    .option("--set <name=value>", "a value for one of the plan's params (repeatable)", repeated)
    .option("--named-check <name=command>", "a check that the plan can refer to by name (repeatable)", repeated);
  extend(program, group);
  const tidy = () => import("../commands/tidy.ts");
  define(
    program,
    group,
    "pin <board|job|run>",
    "keep a record from being collected",
    async () => (await tidy()).pin,
  ).option("--remove", "take the pin away");
  define(program, group, "rm [board|job|run]", "stop and remove a record", async () => (await tidy()).rm)
    .option("--session <id>", "all the unpinned jobs of this lead session")
    .option("--no-temporal", "do not stop what the board left on a fleet, which is gone");
  define(program, group, "gc", "remove finished jobs and idle worktrees", async () => (await tidy()).gc)
    .option("--older-than <time>", "only what is older than this (default: 24h; 0s for any age)")
    .addOption(
      new Option("--session <id>", "only the jobs of this lead session, at any age").conflicts(["prune", "purge"]),
    )
    .option("--prune", "also the finished boards whose work is merged, at any age")
    .addOption(new Option("--purge", "all that is finished, merged or not, at any age").conflicts("olderThan"))
    .option("--dry-run", "say what would go, and remove nothing");
}
