import { type Command, Option } from "commander";
import { BOARD_OPTION, DETACH, define } from "../define.ts";
import { live } from "./live.ts";

export function control(program: Command): void {
  const group = "Control";
  define(
    program,
    group,
    "retry [task|job]",
    "run a task or a job again; for a completed task, its dependents too",
    async () => (await import("../commands/retry.ts")).retry,
  )
    .option("-m, --note <text>", "what the next attempt should know")
    .option("--checks-only", "check the work that failed its checks again, and call no agent")
    .option("--phase <name>", "a phase's unfinished tasks, or all of them if it has none")
    .option(DETACH, "for a job: print its id and return")
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "stop [task|job]",
    "stop a running board, one task or a job",
    async () => (await import("../commands/stop.ts")).stop,
  )
    .option("--phase <name>", "all the tasks of a phase")
    .option("--hold", 'keep the task or job waiting for "aw retry"')
    .addOption(new Option("--turn", "interrupt the agent's present turn only").conflicts("hold"))
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "wait [board|job]",
    "wait until a board or a job is over",
    async () => (await import("../commands/wait.ts")).wait,
  )
    .option("--timeout <time>", "give up after this long (0, 90s, 20m), and leave it running")
    .option("--board <name>", "the same as the argument");
  live(program, group);
}
