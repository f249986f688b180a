import { type Command, Option } from "commander";
import { BOARD_OPTION, DETACH, define } from "../define.ts";
import { withFleet } from "./fleet.ts";
import { budget, port, repeated, wholeNumber } from "./values.ts";

export function daily(program: Command): void {
  const group = "Daily";
  const run = define(
    program,
    group,
    "run [plan]",
    "run a plan (plan.yaml by default), a script, a task list or a pack, or continue it",
    async () => (await import("../commands/run.ts")).run,
  )
    .option("-p, --prompt <text>", "run one agent task in place of a plan")
    .option(
      "--check <command>",
      "with -p, a list or a script: a check that the result must pass (repeatable)",
      repeated,
    )
    .option(
      "--setup <command>",
      "with -p, a list or a script: what readies a worktree; by default, installing its packages",
    )
    .option(
      "--copy <path>",
      "with -p, a list or a script: an untracked file that the task needs (repeatable)",
      repeated,
    )
    .option("--agent <name>", "with -p, a list or a script: the agent")
    .option("--name <name>", "with -p, a list or a script: the name of the board and its branch")
    .option("--tag <name>", "with a Task Master list: the tag (default: master)")
    .option("--all", "with a list: its finished items too")
    .option("--set <name=value>", "a value for one of the plan's params or a script's args (repeatable)", repeated)
    .option("--named-check <name=command>", "a check that the plan can refer to by name (repeatable)", repeated)
    .option("--saved <name>", 'a script that "aw plan save" has kept')
    .option("--args-json <json|@file>", "with a script: its args")
    .option("--settings <plan>", "with a script: take setup, copy, env, checks and the rest from a plan file")
    .option("--budget-usd <dollars>", "with no plan file: the most that the agents may spend", budget)
    .option("--budget-tokens <n>", "with no plan file: the same in tokens", wholeNumber)
    .addOption(new Option("--no-budget", "with no plan file: drop the budget").conflicts(["budgetUsd", "budgetTokens"]))
    .option("--board <name>", "run a board that aw task or a lead has filled")
    .option("--fresh", "start over, from HEAD or the plan's base")
    .option("--only <task>", "run only this task and what it waits for (repeatable)", repeated)
    .option("--limit <n>", "start only this many tasks, as a pilot", wholeNumber)
    .addOption(new Option("--redo", "let edits of the plan redo agents' finished work").conflicts("keepCompleted"))
    .option("--keep-completed", "apply edits of the plan only to the tasks that are unfinished")
    .addOption(
      new Option("--onto <ref>", "move to this branch or commit, and replay what has landed").conflicts(
        "fromWorkingTree",
      ),
    )
    .option("--from-working-tree", "start from a snapshot of your files, committed or not")
    .option("--fixes-checks", "start though the checks fail on the base: the tasks are meant to fix them")
    .option(DETACH, "run in the background")
    .option("--tmux", 'keep a tmux pane for each live task, which "aw attach" shows')
    .option("-j, --concurrency <n>", "how many tasks run at once", wholeNumber)
    .option("--timeout <time>", "stop after this long (90s, 20m, 2h), ready to continue")
    .option("--dry-run", "say what would run, and run nothing");
  withFleet(run, "a worker").option("--no-temporal", "run on this machine, whatever fleet is configured");
  define(
    program,
    group,
    "status [board|task|job]",
    "show where each task is, or a job",
    async () => (await import("../commands/status.ts")).status,
  )
    .option("--board <name>", "the same as the argument")
    .addOption(new Option("-w, --watch", "follow a running board until it ends").conflicts("capture"))
    .option("--capture <lines>", "show a run's, a task's or a job's last lines", wholeNumber);
  define(
    program,
    group,
    "logs [task|job]",
    "show a task's or a job's output, or the board's events",
    async () => (await import("../commands/logs.ts")).logs,
  )
    .option("--checks", "the output of the checks on the base and of the final checks")
    .option("-f, --follow", "keep printing until it is over")
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "diff [task]",
    "show a task's changes, or all that has landed",
    async () => (await import("../commands/diff.ts")).diff,
  ).option(...BOARD_OPTION);
  define(
    program,
    group,
    "ui",
    "watch and review boards in the browser",
    async () => (await import("../commands/ui.ts")).ui,
  )
    .option("--port <n>", "by default any that is free", port)
    .option("--no-open", "only print the address")
    .option("--new-token", "keep the pages of earlier servers from reconnecting");
}
