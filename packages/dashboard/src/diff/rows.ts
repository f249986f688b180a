import { readFileSync, statSync } from "node:fs";
import { parsePatch, type StructuredPatch } from "diff";

const MOST_PATCH_BYTES = 32 * 1024 * 1024;
const LONGEST_LINE = 20_000;

export interface DiffFile {
  readonly path: string;
  /** What became of it besides its lines, such as "new" or "renamed from a.js". */
  readonly notes: string[];
  readonly added: number;
  readonly removed: number;
  /** The index of its heading among the rows. */
  readonly row: number;
}

/** One line of a diff as it is shown. `file` is an index into the files. */
export interface Row {
  readonly kind: "file" | "hunk" | "add" | "remove" | "same";
  readonly file: number;
  readonly text: string;
  readonly old?: number;
  readonly new?: number;
}

export interface Diff {
  readonly files: DiffFile[];
  readonly rows: Row[];
  /** Then it has no rows. */
  readonly isTooLarge: boolean;
}

export const diffOfFile = (path: string): Diff => diffOf(statSync(path).size, () => readFileSync(path, "utf8"));

export async function diffOfStream(stream: (write: (chunk: Buffer) => void) => Promise<void>): Promise<Diff> {
  const chunks: Buffer[] = [];
  let size = 0;
  await stream((chunk) => {
    size += chunk.length;
    if (size <= MOST_PATCH_BYTES) chunks.push(chunk);
  });
  return diffOf(size, () => Buffer.concat(chunks).toString());
}

function diffOf(size: number, read: () => string): Diff {
  const isTooLarge = size > MOST_PATCH_BYTES;
  const [files, rows]: [DiffFile[], Row[]] = [[], []];
  const patch = isTooLarge ? "" : read();
  // Within a hunk every line has a prefix, so this can only be a file's heading.
  for (const section of patch.split(/(?<=\n)(?=diff --git )/).filter(Boolean)) {
    const [text = "", binary] = section.split("\nGIT binary patch\n");
    for (const file of parsePatch(text)) addFile({ files, rows }, { ...file, isBinary: file.isBinary || !!binary });
  }
  return { files, rows, isTooLarge };
}

function addFile({ files, rows }: Omit<Diff, "isTooLarge">, patch: StructuredPatch): void {
  const [file, row] = [files.length, rows.length];
  const path = pathOf(patch.isDelete ? patch.oldFileName : patch.newFileName);
  const counts = { added: 0, removed: 0 };
  rows.push({ kind: "file", file, text: path });
  for (const { oldStart, newStart, lines } of patch.hunks) {
    let [old, now] = [oldStart, newStart];
    if (old > 1 || now > 1) rows.push({ kind: "hunk", file, text: `Line ${now}` });
    for (const line of lines) {
      const rest = line.length - 1 - LONGEST_LINE;
      const text = line.slice(1, LONGEST_LINE + 1) + (rest > 0 ? ` … and ${rest} more characters: see "aw diff"` : "");
      if (line[0] === "+") rows.push({ kind: "add", file, text, new: now++ });
      else if (line[0] === "-") rows.push({ kind: "remove", file, text, old: old++ });
      else if (line[0] === "\\") rows.push({ kind: "hunk", file, text: text.trim() });
      else rows.push({ kind: "same", file, text, old: old++, new: now++ });
      if (line[0] === "+" || line[0] === "-") counts[line[0] === "+" ? "added" : "removed"]++;
    }
  }
  files.push({ path, notes: notesOf(patch), row, ...counts });
}

const pathOf = (name = "") => name.replace(/^[ab]\//, "");

const MODES: Record<string, string> = { 100755: "executable", 120000: "symbolic link", 160000: "submodule" };

function notesOf({ isCreate, isDelete, isRename, isBinary, oldFileName, oldMode, newMode }: StructuredPatch): string[] {
  const isModeChanged = oldMode && newMode && oldMode !== newMode;
  return [
    isCreate && "new",
    isDelete && "deleted",
    isRename && `renamed from ${pathOf(oldFileName)}`,
    isBinary && "binary",
    isModeChanged ? `mode ${oldMode} → ${newMode}` : isCreate && MODES[newMode ?? ""],
  ].filter((note) => typeof note === "string");
}
