import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SubagentResult } from "@aw/subagent";
import type { RunFolder } from "../record/folder.ts";

const FILE = "result.json";

/** Stores the agent's whole result, of which the outcome holds only what every kind of run has. */
export function writeResult(folder: RunFolder, result: SubagentResult): void {
  writeFileSync(folder.file(FILE), `${JSON.stringify({ schema: "aw/result/v1", ...result }, null, 2)}\n`);
}

/** Only for a sealed single run, whose folder is `dir`. */
export function readResult(dir: string): SubagentResult {
  const { schema: _, ...result } = JSON.parse(readFileSync(join(dir, FILE), "utf8"));
  return result;
}

/** Only for a sealed run. */
export const readEndTime = (dir: string): string =>
  JSON.parse(readFileSync(join(dir, "outcome.json"), "utf8")).ended_at;

/** A result with nothing in it that the agent said. */
export const withoutWords = (result: SubagentResult): SubagentResult =>
  result.ok ? { ...result, result: "", structured_output: undefined } : { ...result, detail: "" };
