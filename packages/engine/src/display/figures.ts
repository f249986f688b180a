/** With thousands separators. `toLocaleString` would load locale data, which takes longer than a whole command. */
export const numeral = (n: number) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (n: number, noun: string) => `${numeral(n)} ${noun}${n === 1 ? "" : "s"}`;

export function duration(ms: number): string {
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)}s`;
  const [hours, minutes, seconds] = [
    Math.floor(ms / 3_600_000),
    Math.floor(ms / 60_000) % 60,
    Math.floor(ms / 1000) % 60,
  ];
  return hours > 0 ? `${hours}h${minutes}m` : `${minutes}m${seconds}s`;
}

/** Four places for what is under ten cents when rounded to them. */
export const dollars = (usd: number) => `$${usd.toFixed(usd > 0 && usd < 0.09995 ? 4 : 2)}`;

/** For a time that is still running. */
export const clock = (ms: number) => (ms < 60_000 ? `${Math.max(0, Math.floor(ms / 1000))}s` : duration(ms));

/** A commit's id, as people know it. */
export const short = (commit: string) => commit.slice(0, 7);

/** The first few names, and how many more there are. */
export function listed(names: readonly string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
