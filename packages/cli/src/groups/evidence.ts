import { Argument, type Command, Option } from "commander";
import {
  alsoByFlag,
  BOARD_OPTION,
  define,
  family,
  formatOption,
  repeated,
  tierOption,
  wholeNumber,
} from "../define.ts";

const GROUP = "Evidence";

export function evidence(program: Command): void {
  define(
    program,
    GROUP,
    "verify [target]",
    "check every byte and signature of a board, task, job, run or archive",
    async () => (await import("../commands/verify.ts")).verify,
  )
    .option("--key <public-key>", "believe only this key: a PEM file, or its text (repeatable)", repeated)
    .option(...BOARD_OPTION);
  review(program);
  alsoByFlag(
    define(
      program,
      GROUP,
      "export [board]",
      "write a board's evidence as an archive that anyone can verify",
      async () => (await import("../commands/export.ts")).exportArchive,
    ),
  ).requiredOption("-o, --output <file>", "the archive, a tar file");
  define(
    program,
    GROUP,
    "blame <file>",
    "lead from a file's lines to the tasks, prompts and receipts behind them",
    async () => (await import("../commands/blame.ts")).blame,
  )
    .option("-L, --lines <range>", "only these, such as 12 or 12,20")
    .option("--board <name>", "the file as that board has it, and not as your checkout does");
  define(
    program,
    GROUP,
    "key",
    "print this machine's public key, or say which others it trusts",
    async () => (await import("../commands/key.ts")).key,
  )
    .addArgument(new Argument("[action]").choices(["list", "trust", "distrust"]))
    .argument("[key]", "to trust, a PEM file; to distrust, an id");
  define(
    program,
    "Evidence",
    "list",
    "list jobs, by lead session",
    async () => (await import("../commands/list.ts")).list,
  )
    .option("--session <id>", "only those of this lead session")
    .option("--group, --run-id <name>", "only those of this group")
    .option("--phase <name>", "only those of this phase")
    .option("--label <name>", "only those with this label")
    .option("--limit <n>", "only the newest; 50 by default, and all with --json", wholeNumber)
    .addOption(
      new Option("--status <status>", "only those with this status").choices([
        "running",
        "held",
        "done",
        "failed",
        "stopped",
      ]),
    );
  index(program);
}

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

function review(program: Command): void {
  const parent = family(program, "review", "put a signed note on a run, or accept or decline it", GROUP);
  const add = (action: "note" | "accept" | "decline", summary: string) =>
    define(
      parent,
      "Commands",
      `${action} <task|job|run>`,
      summary,
      async () => (await import("../commands/review.ts"))[action],
    )
      .option("-m, --note <text>", "the remark, or the reason")
      .option("--revision <commit>", "refuse unless the run made this commit")
      .option("--ssh-key <file>", "sign with this, in place of git's SSH signing key")
      .option(...BOARD_OPTION);
  add("note", "record a remark");
  add("accept", "accept it, for good").option("--force", "despite a failure or its tier; it is marked as forced");
  add("decline", "decline it, so that aw merge refuses its board");
}

function index(program: Command): void {
  type Handlers = typeof import("../commands/index.ts");
  const add = (parent: Command, usage: string, summary: string, handler: keyof Handlers) =>
    define(
      parent,
      parent === program ? GROUP : "Commands",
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

  const parent = family(program, "index", "search every run on this machine", GROUP);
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
