import type { Command } from "commander";
import { BOARD_OPTION, define, family, formatOption } from "../define.ts";
import { paired } from "./paired.ts";
import { repeated, seed, share, wholeNumber } from "./values.ts";

export function evaluate(program: Command): void {
  const parent = family(program, "eval", "find out which agent, model or workflow does better here");
  const add = (usage: string, summary: string, load: Parameters<typeof define>[4]) =>
    define(parent, "Commands", usage, summary, load);
  const running = () => import("../commands/eval.ts");
  const reading = () => import("../commands/eval-results.ts");
  const formatted = (command: Command, formats: string[]) =>
    command.addOption(formatOption(formats)).option("-o, --output <file>", "write it to this file");

  add("template", "print a starter evaluation", async () => (await running()).template);
  add("validate [file]", "find the mistakes in an evaluation, and run nothing", async () => (await running()).validate);
  add("run [file]", "run or continue an evaluation, eval.yaml by default", async () => (await running()).run)
    .option("--fresh", "start over, with HEAD as it is now")
    .option("--redo", "let edits discard trials that have run")
    .option("-j, --concurrency <n>", "trials at once, in place of the file's", wholeNumber)
    .option("--timeout <time>", "stop after this long, ready to continue")
    .option("--unsandboxed", "run although agents can read the hidden tests");
  add("score <run>", "score a sealed run: a trial, a task or a job", async () => (await reading()).score)
    .option("--scorer <name>", "only this scorer and the mandatory ones (repeatable)", repeated)
    .option(...BOARD_OPTION);
  const formats = ["markdown", "json", "csv", "html"];
  formatted(
    add("report [evaluation]", "print an evaluation's results", async () => (await reading()).report),
    formats,
  );
  formatted(
    add(
      "compare [evaluations...]",
      "compare the arms of evaluations or JSON reports",
      async () => (await reading()).compare,
    )
      .option("--arm <name>", "only this arm (repeatable)", repeated)
      .option("--threshold <share>", "the difference in pass rate that a winner must clear", share)
      .option("--seed <n>", "of the resampling", seed)
      .option("--resamples <n>", "how many (default: 10000)", wholeNumber),
    formats,
  );
  formatted(
    add(
      "ledger [evaluations...]",
      "list each trial of this repository's evaluations",
      async () => (await reading()).ledger,
    ),
    ["text", "json", "csv"],
  );
  paired(parent);
  add("from-git <range>", "print a suite of tasks made from commits", async () => (await running()).fromGit)
    .requiredOption("--test <command>", "runs the tests; $AW_HIDDEN_FILES lists those that the commit changed")
    .option("--junit <path>", "the JUnit report that the command writes")
    .option("--tests <glob>", "the files that are tests, in place of the usual names (repeatable)", repeated)
    .option("--setup <command>", "readies a worktree")
    .option("--setup-input <glob>", "a file that --setup reads (repeatable)", repeated)
    .option("--keep <path>", "a path that --setup makes, to be kept between commits (repeatable)", repeated)
    .option("--test-timeout <time>", "the longest that the set-up or the tests may take")
    .option("--limit <n>", "try only the newest so many commits that changed code and tests", wholeNumber)
    .option("-j, --concurrency <n>", "commits at once", wholeNumber)
    .option("--fresh", "run the tests again, where an earlier try has results");
}
