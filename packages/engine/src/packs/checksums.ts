import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, saveFile } from "@aw/evidence";
import { readTextFile } from "../input/text-file.ts";
import { inventoryOf, type PackFile } from "./inventory.ts";

export const CHECKSUMS = "MANIFEST.sha256";

/** As `sha256sum` writes it. */
export const checksumLine = (path: string, bytes: Uint8Array): string => `${digest(bytes)}  ${path}\n`;

export const listedFiles = (files: readonly PackFile[]) => files.filter(({ path }) => path !== CHECKSUMS);

/** Writes the SHA-256 of each of a pack's files to its MANIFEST.sha256. */
export function writeChecksums(root: string): { file: string; files: number } {
  const lines = listedFiles(inventoryOf(root).files).map(({ path }) =>
    checksumLine(path, readFileSync(join(root, path))),
  );
  const file = join(root, CHECKSUMS);
  saveFile(file, lines.join(""));
  return { file, files: lines.length };
}

/** How a pack differs from its MANIFEST.sha256, if it has one. */
export function checksumFaults(root: string, files: readonly PackFile[]): { path: string; fault: string }[] {
  if (!files.some(({ path }) => path === CHECKSUMS)) return [];
  const lines = readTextFile(join(root, CHECKSUMS), join(root, CHECKSUMS), 32).split("\n").filter(Boolean);
  const listed = new Map(lines.map((line) => [line.slice(66).replace(/^\.\//, ""), line.slice(0, 64).toLowerCase()]));
  const faults = listedFiles(files).flatMap(({ path }) => {
    const expected = listed.get(path);
    listed.delete(path);
    if (expected === undefined) return { path, fault: `is not in ${CHECKSUMS}` };
    return expected === digest(readFileSync(join(root, path))) ? [] : { path, fault: `differs from ${CHECKSUMS}` };
  });
  return [...faults, ...[...listed.keys()].map((path) => ({ path, fault: `is in ${CHECKSUMS} and not in the pack` }))];
}
