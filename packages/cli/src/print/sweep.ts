import type { Sweep } from "@aw/engine/tidy";
import type { Flags } from "../define.ts";
import { oneLine, paint, print, printJson } from "./terminal.ts";
import { numeral } from "./words.ts";

const size = (bytes: number) =>
  bytes < 2 ** 20 ? `${numeral(Math.ceil(bytes / 1024))} KiB` : `${numeral(Math.round(bytes / 2 ** 20))} MiB`;

/** Prints what was removed, and what was spared and why. */
export function printSweep({ removed, kept, dryRun }: Sweep, { json }: Flags): void {
  const bytes = removed.reduce((sum, item) => sum + item.bytes, 0);
  const lines = [
    ...removed.map(
      ({ kind, name, bytes }) => `${dryRun ? "would remove" : "removed"} ${kind} ${oneLine(name)} (${size(bytes)})`,
    ),
    ...kept.map(({ kind, name, reason }) => paint("dim", oneLine(`kept ${kind} ${name}: ${reason}`))),
    removed.length === 0 ? "Nothing to remove." : `${dryRun ? "Would free" : "Freed"} ${size(bytes)}.`,
  ];
  if (json) printJson({ dry_run: dryRun, bytes, removed, kept });
  else print(lines.join("\n"));
}
