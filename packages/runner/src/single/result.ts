import { readFileSync, writeFileSync } from "node:fs";
import type { SubagentResult } from "@aw/subagent";
import type { RunFolder } from "../folder.ts";

const FILE = "result.json";

/** Stores the agent's whole result, of which the outcome holds only what every kind of run has. */
export function writeResult(folder: RunFolder, result: SubagentResult): void {
  writeFileSync(folder.file(FILE), `${JSON.stringify({ schema: "aw/result/v1", ...result }, null, 2)}\n`);
}

/** Only for a sealed single run. */
export function readResult(folder: RunFolder): SubagentResult {
  const { schema: _, ...result } = JSON.parse(readFileSync(folder.file(FILE), "utf8"));
  return result;
}

/** A result with nothing in it that the agent said. */
export const withoutWords = (result: SubagentResult): SubagentResult =>
  result.ok ? { ...result, result: "", structured_output: undefined } : { ...result, detail: "" };
