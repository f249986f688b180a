import type { Command } from "commander";
import { PLUGIN_GROUP } from "../define.ts";

/** Something that is typed: an argument, or an option's value. */
export interface Value {
  readonly name: string;
  readonly required: boolean;
  readonly variadic: boolean;
  readonly choices: readonly string[] | null;
}

export interface OptionEntry {
  readonly long: string | null;
  readonly short: string | null;
  /** A second long name. */
  readonly alias: string | null;
  readonly description: string;
  readonly required: boolean;
  /** What the parser takes when it is left out, if anything. */
  readonly default: unknown;
  /** Null for a switch. */
  readonly value: Value | null;
}

export interface Entry {
  /** All of its words after `aw`. */
  readonly name: string;
  readonly summary: string;
  /** Its heading in `aw --help`. */
  readonly group: string;
  readonly plugin: string | null;
  readonly usage: string;
  readonly arguments: readonly Value[];
  readonly options: readonly OptionEntry[];
  readonly commands: readonly Entry[];
}

/** The command tree as plain data, read from the parser itself so that it cannot fall behind. */
export function catalogueOf(command: Command, words: readonly string[] = [], group = ""): Entry {
  const help = command.createHelp();
  const args = command.registeredArguments.map((argument) => ({
    name: argument.name(),
    required: argument.required,
    variadic: argument.variadic,
    choices: argument.argChoices ?? null,
  }));
  const typed = ({ name, required, variadic }: Value) =>
    (required ? "<>" : "[]").split("").join(name + (variadic ? "..." : ""));
  return {
    name: words.join(" "),
    summary: command.description(),
    group,
    plugin: group.startsWith(`${PLUGIN_GROUP} `) ? group.slice(PLUGIN_GROUP.length + 1) : null,
    usage: ["aw", ...words, ...args.map(typed)].join(" "),
    arguments: args,
    options: help.visibleOptions(command).map(({ long, short, description, flags, mandatory, ...option }) => {
      const name = flags.match(/[<[](.*?)(?:\.\.\.)?[>\]]/)?.[1];
      const { required, variadic, argChoices: choices = null } = option;
      const value = name === undefined ? null : { name, required, variadic, choices };
      // The parser takes the first of two long names for the short one.
      const hasAlias = short?.startsWith("--");
      return {
        long: (hasAlias ? short : long) ?? null,
        short: (!hasAlias && short) || null,
        alias: (hasAlias && long) || null,
        description,
        required: mandatory,
        default: option.defaultValue ?? null,
        value,
      };
    }),
    commands: help
      .visibleCommands(command)
      .map((below) => catalogueOf(below, [...words, below.name()], group || below.helpGroup().replace(/:$/, ""))),
  };
}

/** The commands that do something, as opposed to those that only hold others. */
const runnable = ({ commands }: Entry): Entry[] =>
  commands.flatMap((entry) =>
    (entry.commands.length > 0 && entry.arguments.length === 0 ? [] : [entry]).concat(runnable(entry)),
  );

/** What `aw commands --json` lists. */
export const listed = (root: Entry) => runnable(root).map(({ commands: _below, ...entry }) => entry);

export const rootOf = (command: Command): Command => (command.parent ? rootOf(command.parent) : command);
