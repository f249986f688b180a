import { parse, TomlError } from "smol-toml";
import { InputError } from "../input/error.ts";

/** What pasting from a page or a chat leaves in a line, which the parser's own message does not name. */
const PASTED: [RegExp, string][] = [
  [/[\u00a0\u2000-\u200d\u202f\u3000]/, " The line has a special space. Type it again with plain spaces."],
  [/[\u2018\u2019\u201c\u201d]/, ' The line has curly quotes. Use straight ones: "'],
  [/^\s*```/, " Remove the Markdown fence."],
];

/** Parses the text of `file`. An error gives the place, and never quotes the file, which may hold a key. */
export function parseToml(text: string, file: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const { line, column, message } = error;
    const cure = PASTED.find(([sign]) => sign.test(text.split("\n")[line - 1] ?? ""))?.[1] ?? "";
    throw new InputError("INVALID_CONFIG", `${file}:${line}:${column}  ${message.split("\n")[0]}.${cure}`);
  }
}
