import type { Command } from "commander";
import { BOARD_OPTION, define, family } from "../define.ts";
import { position } from "./values.ts";

const SUB = "Commands";

/** Adds the commands that reach a run while it works, under the heading `group`. */
export function live(program: Command, group: string): void {
  define(
    program,
    group,
    "steer <task|job> <text>",
    "tell an agent something while it works",
    async () => (await import("../commands/steer.ts")).steer,
  )
    .option("--wait <time>", "wait this long for its acknowledgement")
    .option(...BOARD_OPTION);
  define(
    program,
    group,
    "attach [task|job|board]",
    "show a run live: its terminal, or else its output",
    async () => (await import("../commands/attach.ts")).attach,
  ).option(...BOARD_OPTION);
  permissions(family(program, "permission", "answer an agent that asks to go beyond its contract", group));
  messages(family(program, "message", "watch a run's messages, or send one from inside it", group));
}

function permissions(parent: Command): void {
  const load = () => import("../commands/permission.ts");
  define(parent, SUB, "list <task|job>", "show the requests that wait", async () => (await load()).list).option(
    ...BOARD_OPTION,
  );
  for (const verb of ["allow", "deny"] as const) {
    define(parent, SUB, `${verb} <task|job> [request]`, `${verb} one tool call`, async () => (await load())[verb])
      .option("-m, --note <text>", "the reason, which a denied agent is told")
      .option(...BOARD_OPTION);
  }
}

function messages(parent: Command): void {
  const load = () => import("../commands/message.ts");
  define(
    parent,
    SUB,
    "watch [task|job|board]",
    "print later messages, waiting for one if need be",
    async () => (await import("../commands/watch.ts")).watch,
  )
    .option("--after <n>", "the number of the last message that you have", position, 0)
    .option("--timeout <time>", "give up after this long (0, 90s, 20m)")
    .option("-f, --follow", "keep printing until it is over")
    .option(...BOARD_OPTION);
  define(parent, SUB, "inbox", "in a run: show the steers that await an ack", async () => (await load()).inbox);
  const sayings = [
    define(parent, SUB, "ack <id>", "in a run: acknowledge a steer", async () => (await load()).ack)
      .option("--reject", "it will not be followed")
      .option("-m, --note <text>", "what was done, or why not"),
    define(parent, SUB, "progress <text>", "in a run: say how it is going", async () => (await load()).progress),
    define(parent, SUB, "done [summary]", "in an interactive run: end it as finished", async () => (await load()).done),
  ];
  for (const saying of sayings)
    saying.option("--run <task|job>", "say it for that run, from outside").option(...BOARD_OPTION);
}
