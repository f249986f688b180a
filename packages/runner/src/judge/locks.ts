import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { digest } from "@aw/evidence";
import { tryLock } from "@aw/journal";
import type { Host } from "../request.ts";

// A wait in the kernel cannot be called off, and would hold one of Node's four threads.
const RETRY_MS = 10;

/** By lock file: this process's waiters, in order of arrival. */
const queues = new Map<string, Set<object>>();

/** The file of a lock that all the boards of a state folder share. */
export function lockFileOf({ runsDir, locksDir }: Pick<Host, "runsDir" | "locksDir">, name: string): string {
  const dir = locksDir ?? join(dirname(runsDir), "locks");
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  return join(dir, name);
}

/** Waits for the lock that a plan calls `name`. Undefined if `signal` aborts first. */
export async function holdLock(host: Host, name: string, signal: AbortSignal): Promise<Disposable | undefined> {
  const file = lockFileOf(host, `check-${digest(name.toLowerCase()).slice(-32)}`);
  const [queue, place] = [queues.get(file) ?? new Set<object>(), {}];
  queues.set(file, queue.add(place));
  try {
    while (!signal.aborted) {
      const [first] = queue;
      const lock = first === place && tryLock(file);
      if (lock) return lock;
      await sleep(RETRY_MS);
    }
    return undefined;
  } finally {
    queue.delete(place);
  }
}
