import { stripVTControlCharacters, styleText } from "node:util";

/** Text from a task or an agent, with nothing left in it that a terminal would act on. */
export function plain(text: string): string {
  // The usual case has no control character, which spares compiling the patterns below and three passes over a log.
  if (!/[^\t\n -~\u00a0-\u2029\u202f-\u2065\u206a-\uffff]/.test(text)) return text;
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

export const oneLine = (text: string) => plain(text).replace(/\s+/g, " ").trim();

/** Text of which nothing may be hidden: what a terminal would act on, or would not show for what it is, becomes `\uXXXX`. */
export function exact(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{DI}]/gu, (char) => char.split("").map(escaped).join(""));
}

export type Tone = "green" | "red" | "yellow" | "dim" | "bold";

export function paint(tone: Tone, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(tone, text) : text;
}

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  // JSON leaves some control characters as they are, and some terminals act on them.
  print(exact(JSON.stringify(value)));
}
