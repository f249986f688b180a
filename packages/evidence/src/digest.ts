import { createHash, hash as hashAtOnce } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";

/** The SHA-256 of text or bytes, in hex. */
export function digest(content: string | Uint8Array): string {
  return hashAtOnce("sha256", content);
}

// Shared by all callers: nothing is awaited between filling it and hashing it.
const buffer = Buffer.allocUnsafe(2 ** 20);

/** The SHA-256 of a file of any size, in hex. A small file takes no trip through the thread pool. */
export async function digestFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      hash.update(buffer.subarray(0, size));
      if (size === buffer.length) await yieldToEventLoop();
    }
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}
