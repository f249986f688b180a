import type { Command, CommanderError } from "commander";

/** Where the options end, and what follows is another program's. */
const endOf = (args: readonly string[]) => (args.includes("--") ? args.indexOf("--") : args.length);

export const wantsJson = (args: readonly string[]): boolean => args.slice(0, endOf(args)).includes("--json");

/** `--json` is each command's own option, and people also type it ahead of the command. */
export function withJsonLast(args: readonly string[]): string[] {
  const at = args.indexOf("--json");
  const isAhead = at !== -1 && args.slice(0, at).every((arg) => arg.startsWith("--"));
  return isAhead ? args.toSpliced(endOf(args), 0, "--json").toSpliced(at, 1) : [...args];
}

/** The parser's complaint as a sentence, with the way to the help of the command that it is about. */
export function usageError({ message }: CommanderError, program: Command, args: readonly string[]): Error {
  const words = [program.name()];
  let command = program;
  for (const arg of args.filter((arg) => !arg.startsWith("-"))) {
    const below = command.commands.find((other) => [other.name(), other.alias()].includes(arg));
    if (!below) break;
    words.push(arg);
    command = below;
  }
  const lacksCommand = command.commands.length > 0 && message.includes("'--json'");
  const cause = (lacksCommand ? "a command is missing" : message)
    .replace(/^error: /, "")
    .replace(/\n\((.*)\)$/, ". $1")
    .replace(/(?<![.?])$/, ".");
  const sentence = cause.charAt(0).toUpperCase() + cause.slice(1);
  const error = new Error(`${sentence} See "${words.join(" ")} --help".`);
  // Errors go by their names, and the class would have to be loaded for every command.
  return Object.assign(error, { name: "InputError", code: "INVALID_ARGUMENT" });
}
