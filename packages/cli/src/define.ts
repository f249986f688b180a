import { type Command, Option } from "commander";

/** What every command's options hold. */
export interface Flags {
  readonly json?: boolean;
}

/** Takes a command's arguments, then its options, and returns the exit code. */
type Handler = (...args: never[]) => Promise<number> | number;

/** Adds a command under a heading of the help. Its code is loaded only if it is the one that runs. */
export function define(
  parent: Command,
  group: string,
  usage: string,
  summary: string,
  load: () => Promise<Handler>,
): Command {
  return parent
    .command(usage)
    .description(summary)
    .helpGroup(`${group}:`)
    .option("--json", "print only JSON on stdout")
    .action(async (...args) => {
      process.exitCode = await (await load())(...(args as never[]));
    });
}

/** Adds a command that only holds others. The help lists it under `group`. */
export const family = (program: Command, name: string, summary: string, group = "Groups") =>
  program.command(name).description(summary).helpGroup(`${group}:`).helpCommand(false);

/** Lets a command whose argument is a board take `--board` too, as the commands about a task do. */
export const alsoByFlag = (command: Command) =>
  command.option("--board <name>", "the same as the argument").hook("preAction", () => {
    const { board } = command.opts();
    command.processedArgs[0] ??= board;
    if (board !== undefined && board !== command.processedArgs[0])
      command.error("The argument and --board name different boards. Give one of them.");
  });

export const formatOption = (formats: readonly string[]) =>
  new Option("--format <format>", `by default what the name of --output ends in, else ${formats[0]}`).choices(formats);

/** A plugin's commands are under this heading, followed by its name. */
export const PLUGIN_GROUP = "Plugin";

export const tierOption = (description: string) =>
  new Option("--tier <risk>", description).choices(["low", "medium", "high", "critical"]);

/** Of two long names, the first is the one that all commands share, and the second names the option's field. */
export const DETACH = "--detach, --background";

export const BOARD_OPTION = ["--board <name>", "the board, if more than one has such a task"] as const;
