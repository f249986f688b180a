import type { RunStatus, Spend } from "@aw/engine";
import { clock, dollars, duration, spendsOf, sumSpend } from "@aw/engine/display";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export const compact = (n: number) => COMPACT.format(n);

/** Tenths of a second only where they say something. */
export const span = (ms: number) => (ms < 10_000 ? duration(Math.max(0, ms)) : clock(ms));

/** Empty if nothing was reported. */
export function spendText(spend: Spend | null): string {
  const amount = spend?.usd != null ? dollars(spend.usd) : spend?.tokens ? `${compact(spend.tokens)} tokens` : "";
  return amount && spend?.estimated ? `~${amount}` : amount;
}

/** What some runs cost together. Empty if none reported anything. */
export const costOf = (runs: readonly RunStatus[]): string => spendText(sumSpend(spendsOf(runs)));

/** How long some runs took together. One that is unfinished counts up to `now`, if that is given. */
export function timeOf(runs: readonly RunStatus[], now?: number): string {
  const times = runs.flatMap(({ started_at, ended_at }) => {
    const end = ended_at ? Date.parse(ended_at) : now;
    return end === undefined ? [] : end - Date.parse(started_at);
  });
  return times.length > 0 ? span(times.reduce((a, b) => a + b)) : "";
}

/** On an open board a task has a number and a title. In a plan, its id is its title. */
export const titleOf = ({ id, subject }: { id: string; subject: string }) =>
  subject === id ? id : `${id}: ${subject}`;

/** Control characters as their pictures (␛), and those that reorder or hide text as `\uXXXX`. */
export const visible = (text: string): string =>
  text.replace(/\r(?=\n|$)|[^\P{Cc}\n\t]|[\u200b\u202a-\u202e\u2066-\u2069]|[\u{e0000}-\u{e007f}]/gu, (char, at) => {
    const code = char.codePointAt(0) ?? 0;
    if (char === "\r" && text[at + 1] === "\n") return "";
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `\\u${code.toString(16).padStart(4, "0")}`;
  });
