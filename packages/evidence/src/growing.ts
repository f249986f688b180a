import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "./digest.ts";
import { readPlainFile } from "./plain-file.ts";
import type { Fault } from "./receipt.ts";
import type { Statement } from "./statement.ts";

const LIMIT = 2 ** 31 - 1;

/** A statement's subject for a journal in `dir` that will go on growing: its whole lines as they are now. */
export function journalSubject(dir: string, name: string): Statement["subject"][number] {
  const all = readFileSync(join(dir, name));
  const bytes = all.lastIndexOf("\n") + 1;
  return { name, digest: { sha256: digest(all.subarray(0, bytes)) }, annotations: { bytes } };
}

/** Checks that each journal still begins as it did when it was signed. `later` has the lines that each has gained. */
export function verifyJournals(dir: string, { subject }: Statement): { faults: Fault[]; later: Map<string, string[]> } {
  const later = new Map<string, string[]>();
  const faults = subject.flatMap(({ name: file, digest: { sha256 }, annotations }) => {
    const all = readPlainFile(join(dir, file), LIMIT);
    if (typeof all === "string") return { file, problem: all };
    const signed = all.subarray(0, annotations?.bytes);
    if (digest(signed) !== sha256) return { file, problem: "was changed after sealing" };
    later.set(file, all.toString("utf8", signed.length).split("\n").slice(0, -1));
    return [];
  });
  return { faults, later };
}
