import { relative } from "node:path";
import { count } from "@aw/engine/display";
import type { BoardStatus } from "@aw/engine/status";
import { plain } from "./terminal.ts";

export { count, dollars, duration, numeral, short } from "@aw/engine/display";

/** A word as it must be typed in a shell. */
export function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${plain(word).replaceAll("'", `'"'"'`)}'`;
}

/** The command that continues a board. */
export function runCommand({ source }: Pick<BoardStatus, "source">): string {
  const near = (file: string) => (relative(".", file).startsWith("../../") ? file : relative(".", file));
  if (!("file" in source)) return ["aw", ...source.args].map(quoted).join(" ");
  // Its board remembers the rest.
  if (source.script)
    return ["aw", "run", near(source.file), ...(source.script.name ? ["--name", source.script.name] : [])]
      .map(quoted)
      .join(" ");
  const flags = Object.entries(flagsOf(source)).flatMap(([flag, given]) =>
    [given ?? []].flat().flatMap((value) => (typeof value === "string" ? [`--${flag}`, value] : `--${flag}`)),
  );
  return ["aw", "run", near(source.file), ...flags].map(quoted).join(" ");
}

/** The flags that a board's file was read with. */
export function flagsOf({ set, list }: Extract<BoardStatus["source"], { file: string }>) {
  return { ...list, set: set && Object.entries(set).map(([name, value]) => `${name}=${value}`) };
}

/** When a rate limit resets, as a sentence. Empty for any other error. */
export function resetOf({ retry_at }: { retry_at: string | null }): string {
  return retry_at ? `It resets at ${new Date(retry_at).toString().slice(0, 24)}.` : "";
}

export const behindHead = (ref: string, commits: number) =>
  `${plain(ref)} has ${count(commits, "commit")} that this board's tasks do not see. --onto ${quoted(ref)} replays their results there, and --fresh starts over.`;

export const timeOfDay = (at: string | number = Date.now()) => new Date(at).toTimeString().slice(0, 8);
