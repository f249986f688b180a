import type { Command } from "commander";
import { define, repeated } from "../define.ts";

export function setUp(program: Command): void {
  const group = "Set up";
  define(
    program,
    group,
    "init [file]",
    "write a starter plan for this repository",
    async () => (await import("../commands/init.ts")).init,
  );
  const plan = program
    .command("plan")
    .description("validate a plan, or print its schema")
    .helpGroup(`${group}:`)
    .helpCommand(false);
  const load = () => import("../commands/plan.ts");
  define(
    plan,
    "Commands",
    "validate [plan]",
    "find the mistakes in a plan, and run nothing",
    async () => (await load()).validate,
  ).option("--named-check <name=command>", "a check that the plan can refer to by name (repeatable)", repeated);
  define(plan, "Commands", "schema", "print the JSON Schema of a plan", async () => (await load()).schema);
  define(
    program,
    group,
    "doctor",
    "check what aw needs on this machine",
    async () => (await import("../commands/doctor.ts")).doctor,
  );
}
