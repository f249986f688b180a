import { stripVTControlCharacters, styleText } from "node:util";

/** Text from a task or an agent, with nothing left in it that a terminal would act on. */
export function plain(text: string): string {
  // The usual case, which spares compiling the patterns below.
  if (/^[ -~]*$/.test(text)) return text;
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

export const oneLine = (text: string) => plain(text).replace(/\s+/g, " ").trim();

export type Tone = "green" | "red" | "yellow" | "dim" | "bold";

export function paint(tone: Tone, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(tone, text) : text;
}

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  // JSON leaves these control characters as they are, and some terminals act on them.
  print(JSON.stringify(value).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`));
}
