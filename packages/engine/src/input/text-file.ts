import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./error.ts";

export const MIB = 2 ** 20;

const CAUSES: Record<string, string> = {
  ENOENT: "does not exist. Check the path",
  EISDIR: "is a folder. Name a file",
  EACCES: "may not be read. Check its permissions",
  ERR_ENCODING_INVALID_ENCODED_DATA: "is not UTF-8 text. Save it as UTF-8",
};

/** A file that a person wrote, with plain line ends. `name` is what to call it in an error. */
export function readTextFile(path: string, name: string, limitMib: number): string {
  try {
    if (statSync(path).size > limitMib * MIB) throw new Error(`is larger than the limit of ${limitMib} MiB. Split it`);
    const bytes = readFileSync(path);
    const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
    return text.replace(/\r\n?/g, "\n");
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new InputError("UNREADABLE_FILE", `${name} ${CAUSES[code] ?? message}.`);
  }
}
