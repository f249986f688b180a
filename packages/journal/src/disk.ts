import { closeSync, constants, fsyncSync, mkdirSync, openSync, readSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { hasCode } from "./errors.ts";

export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export function openExisting(path: string, flags: number): number | undefined {
  try {
    return openSync(path, flags);
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

/** Makes the file and its missing folders, private to the user. */
export function openOrCreate(path: string, flags: number): number {
  const folder = dirname(resolve(path));
  const topmost = mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  for (let made = folder; topmost && made.length >= topmost.length; made = dirname(made)) syncName(made);
  return openSync(path, flags | constants.O_CREAT, PRIVATE_FILE);
}

/** Calls `use` with the file open for reading, unless it is missing. */
export function withExisting<T>(path: string, use: (fd: number) => T): T | undefined {
  const fd = openExisting(path, constants.O_RDONLY);
  if (fd === undefined) return undefined;
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

/** A new name survives a power cut only once its folder is synced. */
export const syncName = (path: string) => withExisting(dirname(path), fsyncSync);

/** Fills `buffer` from `position`, and returns the part that the file had. */
export function readAt(fd: number, buffer: Buffer, position: number): Buffer {
  let filled = 0;
  while (filled < buffer.length) {
    const count = readSync(fd, buffer, filled, buffer.length - filled, position + filled);
    if (count === 0) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}
