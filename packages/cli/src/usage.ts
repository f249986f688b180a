import type { Command, CommanderError } from "commander";

/** Where the options end, and what follows is another program's. */
const endOf = (args: readonly string[]) => (args.includes("--") ? args.indexOf("--") : args.length);

export const wantsJson = (args: readonly string[]): boolean => args.slice(0, endOf(args)).includes("--json");

/** `--json` is each command's own option, and people also type it ahead of the command. */
function withJsonLast(args: readonly string[]): string[] {
  const at = args.indexOf("--json");
  const isAhead = at !== -1 && args.slice(0, at).every((arg) => arg.startsWith("--"));
  return isAhead ? args.toSpliced(endOf(args), 0, "--json").toSpliced(at, 1) : [...args];
}

/** The arguments as the parser takes them, from the forms that other tools have taught people. */
export function normalised(args: readonly string[]): string[] {
  const [first, ...rest] = args;
  if (first === "help") return [...rest, "--help"];
  return first === "version" || first === "-v" ? ["--version"] : withJsonLast(args);
}

/** Other tools' words for a command. */
const ELSEWHERE = new Map([
  ...["resume", "continue", "start"].map((word) => [word, "run"] as const),
  ...["cancel", "kill", "abort"].map((word) => [word, "stop"] as const),
  ["validate", "plan validate"],
  ["import", "plan import"],
  ["clean", "gc"],
  ["tail", "logs -f"],
]);

/** The command that a word which is none was likely meant to be, if that is not a matter of spelling. */
function meantBy(word: string, program: Command): string | undefined {
  const [holder, other] = program.commands.filter(({ commands }) => commands.some((below) => below.name() === word));
  return ELSEWHERE.get(word) ?? (holder && !other ? `${holder.name()} ${word}` : undefined);
}

/** The parser's complaint as a sentence, with the way to the help of the command that it is about. */
export function usageError({ code, message }: CommanderError, program: Command, args: readonly string[]): Error {
  const words = [program.name()];
  let command = program;
  for (const arg of args.filter((arg) => !arg.startsWith("-"))) {
    const below = command.commands.find((other) => [other.name(), other.alias()].includes(arg));
    if (!below) break;
    words.push(arg);
    command = below;
  }
  const lacksCommand = command.commands.length > 0 && message.includes("'--json'");
  const word = args.find((arg) => !arg.startsWith("-")) ?? "";
  const meant = code === "commander.unknownCommand" && command === program && meantBy(word, program);
  const said = meant ? `unknown command '${word}'. Did you mean "aw ${meant}"?` : message;
  const cause = (lacksCommand ? "a command is missing" : said)
    .replace(/^error: /, "")
    .replace(/\n\((.*)\)$/, ". $1")
    .replace(/(?<![.?])$/, ".");
  const sentence = cause.charAt(0).toUpperCase() + cause.slice(1);
  const hint = code === "commander.excessArguments" ? " Quote text that has spaces." : "";
  const error = new Error(`${sentence}${hint} See "${words.join(" ")} --help".`);
  // Errors go by their names, and the class would have to be loaded for every command.
  return Object.assign(error, { name: "InputError", code: "INVALID_ARGUMENT" });
}
