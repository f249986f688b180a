import { readMessages, SUPERVISOR } from "./messages.ts";

/** Anything shorter, such as a dot or a count, could be part of a probe by chance. */
const LEAST_FRAGMENT = 8;

const squeezed = (text: string) => text.replace(/\s+/g, "");

/** The lines of what a run printed, but for blank ones and those that only repeat what a supervisor told it. */
export function ownLines(dir: string, printed: string): string[] {
  const probes = readMessages(dir)
    .filter(({ kind, actor }) => kind === "steer" && actor === SUPERVISOR)
    .map((probe) => ({ marks: [probe.message_id, squeezed(probe.content)], whole: squeezed(JSON.stringify(probe)) }));
  const isEcho = (line: string) =>
    probes.some(
      ({ marks, whole }) =>
        marks.some((mark) => line.includes(mark)) ||
        /^[{}]$/.test(line) ||
        (line.length >= LEAST_FRAGMENT && whole.includes(line.replace(/,$/, ""))),
    );
  return printed
    .split("\n")
    .map(squeezed)
    .filter((line) => line !== "" && !isEcho(line));
}

/** Whether a screen has gained nothing but echoes, which may have pushed its first lines out. */
export function gainedOnlyEchoes(dir: string, before: string, after: string): boolean {
  const own = ownLines(dir, after);
  const hasEchoes = own.join("") !== squeezed(after);
  return hasEchoes && ownLines(dir, before).join("\n").endsWith(own.join("\n"));
}
