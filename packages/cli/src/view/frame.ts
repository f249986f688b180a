import { clock, dollars, numeral } from "@aw/engine/display";
import stringWidth from "fast-string-width";
import { oneLine, paint, type Tone } from "../print/terminal.ts";
import { bar, cut, fraction, tokensText } from "./cells.ts";
import type { Scene } from "./scene.ts";
import type { Size } from "./screen.ts";
import { failures, needs, type Section, workers } from "./sections.ts";

const WIDEST_BAR = 30;

/** The view as lines that fit `size`, however many tasks there are. */
export function frameOf(scene: Scene, { columns, rows }: Size, now: number): string[] {
  const head = ["", progressLine(scene, columns, now), totalsLine(scene), ...groupsLine(scene, columns)];
  const sections = [workers(scene, columns, now), needs(scene, columns), failures(scene, columns)];
  const shares = share(rows - head.length, sections);
  const body = sections.flatMap((section, index) => within(shares[index] ?? 0, section));
  return [...head, ...body].slice(0, Math.max(2, rows)).map((line) => cut(line, columns));
}

/** Deals the rows out one at a time, so that no long list crowds out what needs a person. */
function share(rows: number, sections: readonly Section[]): number[] {
  const shares = sections.map(() => 0);
  for (let round = 1, left = rows; round <= rows; round++) {
    for (const [index, { length }] of sections.entries()) if (length >= round && left-- > 0) shares[index] = round;
  }
  return shares;
}

function within(rows: number, { length, rest, lines }: Section): string[] {
  if (length <= rows || rows <= 1) return lines(rows);
  return [...lines(rows - 1), paint("dim", `  … and ${numeral(length - rows + 1)} more ${rest}`)];
}

function progressLine({ board, tally, startedAt }: Scene, columns: number, now: number): string {
  const name = cut(board, Math.floor(columns / 3));
  const facts = `${fraction(tally)}  ${startedAt === undefined ? "" : clock(now - startedAt)}`;
  const width = Math.max(0, Math.min(WIDEST_BAR, columns - stringWidth(name) - facts.length - 4));
  return `${paint("bold", name)}  ${bar(tally, width)}  ${facts}`;
}

function totalsLine(scene: Scene): string {
  const waiting = scene.waiting.length + scene.requests.length;
  const { running, failed } = scene.tally;
  const facts = [
    `${numeral(running)} running`,
    waiting > 0 && paint("yellow", `${numeral(waiting)} ${waiting === 1 ? "needs" : "need"} you`),
    failed > 0 && paint("red", `${numeral(failed)} failed`),
    spent(scene, "usd", dollars),
    spent(scene, "tokens", tokensText, " tokens"),
  ];
  return facts.filter(Boolean).join(paint("dim", " · "));
}

/** What sealed runs were charged, and what live ones have used so far. */
function spent({ spend, budget, activities }: Scene, unit: "usd" | "tokens", write: (n: number) => string, noun = "") {
  const amounts = [spend, ...activities.values()].flatMap((used) => used[unit] ?? []);
  const [total, cap] = [amounts.reduce((sum, amount) => sum + amount, 0), budget[unit]];
  if (cap === null) return amounts.length > 0 && write(total) + noun;
  const text = `${write(total)} of ${write(cap)}${noun}`;
  return total >= cap * 0.9 ? paint("yellow", text) : text;
}

/** The phases in order. If they do not fit, the finished ones at the start give way. */
function groupsLine({ groups }: Scene, columns: number): string[] {
  const parts = [...groups].map(([name, tally]) => {
    const isDone = tally.done === tally.total;
    const tone: Tone = tally.failed > 0 ? "red" : isDone ? "green" : tally.running > 0 ? "bold" : "dim";
    return { tone, isDone, text: `${oneLine(name)} ${fraction(tally)}` };
  });
  const fits = parts.reduce((sum, { text }) => sum + text.length + 3, 0) <= columns;
  const first = fits
    ? 0
    : Math.max(
        0,
        parts.findIndex(({ isDone }) => !isDone),
      );
  const shown = parts.slice(first, first + columns / 4).map(({ tone, text }) => paint(tone, text));
  return parts.length > 0 ? [[...(first > 0 ? ["…"] : []), ...shown].join(paint("dim", " › "))] : [];
}
