import { numeral } from "@aw/engine/display";
import truncatedWidth from "fast-string-truncated-width";
import stringWidth from "fast-string-width";
import { paint, type Tone } from "../print/terminal.ts";
import type { Tally } from "./scene.ts";

export function cut(text: string, width: number): string {
  const { truncated, index } = truncatedWidth(text, { limit: Math.max(1, width), ellipsis: "…" });
  // The cut may fall between a colour and its end.
  return truncated ? `${text.slice(0, index)}…${text.includes("\x1b") ? "\x1b[0m" : ""}` : text;
}

export function cell(text: string, width: number): string {
  const shown = cut(text, width);
  return shown + " ".repeat(Math.max(0, width - stringWidth(shown)));
}

export const widest = (texts: readonly string[], most: number) =>
  Math.min(most, Math.max(0, ...texts.map((text) => stringWidth(text))));

export const fraction = ({ done, total }: Tally) => `${numeral(done)}/${numeral(total)}`;

export const tokensText = (n: number) =>
  n < 10_000 ? `${n}` : n < 1e6 ? `${Math.round(n / 1e3)}k` : `${(n / 1e6).toFixed(1)}M`;

export function bar({ done, failed, running, total }: Tally, width: number): string {
  const edge = (count: number) => (total === 0 ? 0 : Math.floor((count / total) * width));
  const [a, b, c] = [edge(done), edge(done + failed), edge(done + failed + running)];
  const parts: [Tone, string, number][] = [
    ["green", "█", a],
    ["red", "▓", b - a],
    ["bold", "▒", c - b],
    ["dim", "░", width - c],
  ];
  return parts.map(([tone, block, length]) => (length > 0 ? paint(tone, block.repeat(length)) : "")).join("");
}
