import { writeFileSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "@aw/engine/status";
import type { Flags } from "../define.ts";

export interface FormatFlags extends Flags {
  readonly format?: string;
  readonly output?: string;
}

/** `--format`, else what the name of `--output` ends in, else JSON under `--json`, else the first of `formats`. */
export function formatOf(formats: readonly string[], { format, output, json }: FormatFlags): string {
  if (json && !output && format && format !== "json") {
    throw new InputError("INVALID_ARGUMENT", `--json prints only JSON. For ${format}, leave it out.`);
  }
  const suffix = extname(output ?? "")
    .slice(1)
    .toLowerCase()
    .replace(/^md$/, "markdown")
    .replace(/^htm$/, "html");
  return format ?? (formats.includes(suffix) ? suffix : json ? "json" : (formats[0] ?? ""));
}

/** Writes the file of `--output`. */
export function saveOutput(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    const cause = (error as Error).message;
    throw new InputError(
      "INVALID_ARGUMENT",
      `${file} cannot be written (${cause}). Name a file in a folder that exists.`,
    );
  }
}
