import type { Entry, OptionEntry, Value } from "./catalogue.ts";

export interface Suggestion {
  readonly word: string;
  readonly about: string;
}

/** What can stand where the cursor is. */
export interface Slot {
  /** What the command tree itself knows. */
  readonly words: readonly Suggestion[];
  /** The kinds of name that fit, as the help spells them: `board`, `task`, `file`… */
  readonly kinds: readonly string[];
  /** The `--option=` that the word begins with, if any. */
  readonly prefix: string;
  /** The value of --board, which narrows the tasks. */
  readonly board: string | undefined;
}

/** Follows the words `before` the cursor down the command tree, as the parser would. */
export function slotAfter(root: Entry, before: readonly string[], current: string): Slot {
  let [entry, position, areOptionsOver] = [root, 0, false];
  let awaiting: OptionEntry | undefined;
  let board: string | undefined;
  const optionOf = (flag: string) =>
    entry.options.find(({ long, short, alias }) => [long, short, alias].includes(flag));

  for (const word of before) {
    const below = position === 0 && entry.commands.find(({ name }) => lastWord(name) === word);
    if (awaiting) {
      if (awaiting.long === "--board") board = word;
      awaiting = undefined;
    } else if (word === "--" && !areOptionsOver) areOptionsOver = true;
    else if (word.startsWith("-") && !areOptionsOver) {
      board = word.match(/^--board=(.*)/)?.[1] ?? board;
      awaiting = optionOf(word)?.value?.required ? optionOf(word) : undefined;
    } else if (below) entry = below;
    else position++;
  }

  const slot = (found: Partial<Slot>): Slot => ({ words: [], kinds: [], prefix: "", board, ...found });
  if (awaiting) return slot(ofOption(awaiting));
  if (current.startsWith("-") && !areOptionsOver) {
    const [prefix, flag] = current.match(/^(--[^=]+)=/) ?? [];
    if (prefix && flag) return slot({ ...ofOption(optionOf(flag)), prefix });
    return slot({
      words: entry.options.flatMap(({ long, description }) => (long ? { word: long, about: description } : [])),
    });
  }
  if (position === 0 && entry.commands.length > 0)
    return slot({ words: entry.commands.map(({ name, summary }) => ({ word: lastWord(name), about: summary })) });
  const value = entry.arguments[position] ?? entry.arguments.find(({ variadic }) => variadic);
  return slot(ofValue(value, ALIASES[`${entry.name.split(" ")[0]} ${value?.name}`]));
}

/** Where the help calls a value only an id or a name, what that is of. */
const ALIASES: Record<string, string> = {
  "task id": "task",
  "provider name": "provider",
  "verify target": "board|job|file",
};

const lastWord = (name: string) => name.slice(name.lastIndexOf(" ") + 1);

/** `--board <name>` takes a board. */
const ofOption = (option: OptionEntry | undefined) =>
  ofValue(option?.value, ["name", "id"].includes(option?.value?.name ?? "") ? option?.long?.slice(2) : undefined);

function ofValue(value: Value | null | undefined, kinds = value?.name): Partial<Slot> {
  if (value?.choices) return { words: value.choices.map((word) => ({ word, about: "" })) };
  return { kinds: kinds?.split("|") ?? [] };
}
