import { Argument, type Command, Option } from "commander";
import { alsoByFlag, BOARD_OPTION, define, family } from "../define.ts";
import { runIndex } from "./run-index.ts";
import { repeated, wholeNumber } from "./values.ts";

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
  define(program, GROUP, "list", "list jobs, by lead session", async () => (await import("../commands/list.ts")).list)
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
  runIndex(program, GROUP);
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
