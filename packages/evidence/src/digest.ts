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
  const file = openSync(path, "r");
  try {
    let size = fill(file);
    // Setting up a streaming hash costs more than hashing a small file does.
    if (size < buffer.length) return digest(buffer.subarray(0, size));
    const hash = createHash("sha256");
    for (; size > 0; size = fill(file)) {
      hash.update(buffer.subarray(0, size));
      await yieldToEventLoop();
    }
    return hash.digest("hex");
  } finally {
    closeSync(file);
  }
}

/** Reads until the buffer is full or the file ends, and returns how much it holds. */
function fill(file: number): number {
  for (let size = 0; ; ) {
    const more = size < buffer.length ? readSync(file, buffer, size, buffer.length - size, null) : 0;
    if (more === 0) return size;
    size += more;
  }
}
