import { type Command, Option } from "commander";
import { alsoByFlag, define, formatOption } from "../define.ts";

/** The last steps of a board, which the help lists among the daily commands. */
export function handOver(program: Command): void {
  alsoByFlag(
    define(
      program,
      "Daily",
      "merge [board]",
      "verify a board, then merge it into your branch",
      async () => (await import("../commands/merge.ts")).merge,
    ),
  )
    .option("--partial", "merge what has landed, though some tasks have not")
    .option("--apply", "make the change in your files, and commit nothing")
    .option("--task <id>", "with land: separate, only this task's branch");
  alsoByFlag(
    define(
      program,
      "Daily",
      "pr [board]",
      "verify a board, push its branches, and open or update a pull request for each",
      async () => (await import("../commands/pr.ts")).pr,
    ),
  )
    .option("--task <id>", "with land: separate, only this task's branch")
    .option("--remote <name>", "where to push; origin by default")
    .option("--base <branch>", "the branch to merge into; by default, the one that the board started from")
    .option("--draft", "open them as drafts")
    .option("--partial", "push what has landed, though some tasks have not")
    .option("--dry-run", "say what would be pushed and opened, and do neither");
  alsoByFlag(
    define(
      program,
      "Daily",
      "report [board]",
      "sum a board up in Markdown, or as a web page",
      async () => (await import("../commands/report.ts")).report,
    ),
  )
    .addOption(formatOption(["markdown", "json", "html"]))
    .addOption(new Option("--html", "--format html: one self-contained page, with the diffs").conflicts("format"))
    .option("-o, --output <file>", "write it there, and not to stdout");
}
