import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { BOARD_OPTION, define, repeated, wholeNumber } from "./define.ts";

const EPILOGUE = `
Start with:
  aw run -p "fix the date parser" --check "npm test"
  aw init && aw run plan.yaml

Exit codes: 0 done, 1 failed, 2 bad input, 3 waiting for a person, 124 timed out, 130 interrupted.`;

export function buildProgram(): Command {
  const program = new Command("aw")
    .description("Make for coding agents: runs a plan of tasks in parallel, checks each, and lands it on a branch.")
    .version(manifest.version)
    .helpCommand(false)
    .addHelpText("after", EPILOGUE)
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  for (const addGroup of [daily, verdicts, control, evidence, setUp]) addGroup(program);
  return program;
}

function daily(program: Command): void {
  const group = "Daily";
  define(
    program,
    group,
    "run [plan]",
    "run a plan (plan.yaml by default), or continue it",
    async () => (await import("./commands/run.ts")).run,
  )
    .option("-p, --prompt <text>", "run one agent task in place of a plan")
    .option("--check <command>", "with -p: a check that the result must pass (repeatable)", repeated)
    .option("--agent <name>", "with -p: the agent")
    .option("--name <name>", "with -p: the name of the board and its branch")
    .option("--named-check <name=command>", "a check that the plan can refer to by name (repeatable)", repeated)
    .option("--fresh", "start over from HEAD")
    .option("--detach", "run in the background")
    .option("-j, --concurrency <n>", "how many tasks run at once", wholeNumber)
    .option("--timeout <time>", "stop after this long (90s, 20m, 2h), ready to continue")
    .option("--dry-run", "say what would run, and run nothing");
  define(
    program,
    group,
    "status [board]",
    "show where each task is",
    async () => (await import("./commands/status.ts")).status,
  ).option("--board <name>", "the same as the argument");
  define(
    program,
    group,
    "logs [task]",
    "show a task's output, or the board's events",
    async () => (await import("./commands/logs.ts")).logs,
  )
    .option("-f, --follow", "keep printing until it is over")
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "diff [task]",
    "show a task's changes, or all that has landed",
    async () => (await import("./commands/diff.ts")).diff,
  ).option(...BOARD_OPTION);
}

function verdicts(program: Command): void {
  const group = "Decide whether a task lands";
  const load = () => import("./commands/verdict.ts");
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

function control(program: Command): void {
  const group = "Control";
  define(
    program,
    group,
    "retry <task>",
    "run a task again; if it was completed, its dependents too",
    async () => (await import("./commands/retry.ts")).retry,
  )
    .option("-m, --note <text>", "what the next attempt should know")
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "stop [task]",
    "stop a running board, or one task",
    async () => (await import("./commands/stop.ts")).stop,
  ).option(...BOARD_OPTION);
}

function evidence(program: Command): void {
  define(
    program,
    "Evidence",
    "verify [board|run]",
    "check every receipt, signature and commit",
    async () => (await import("./commands/verify.ts")).verify,
  ).option(...BOARD_OPTION);
}

function setUp(program: Command): void {
  const group = "Set up";
  define(
    program,
    group,
    "init [file]",
    "write a starter plan for this repository",
    async () => (await import("./commands/init.ts")).init,
  );
  const plan = program
    .command("plan")
    .description("validate a plan, or print its schema")
    .helpGroup(`${group}:`)
    .helpCommand(false);
  const load = () => import("./commands/plan.ts");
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
    async () => (await import("./commands/doctor.ts")).doctor,
  );
}
