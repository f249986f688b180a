import { setTimeout as sleep } from "node:timers/promises";
import { isLocked, type Lock, tryLock } from "@aw/journal";

const LONGEST_PAUSE_MS = 100;

/** Resolves when nobody holds the lock, or when `isOver` says so. A killed holder writes nothing, so it has to look. */
export async function untilFree(lock: string, isOver?: () => boolean): Promise<void> {
  for (let pause = 2; isLocked(lock) && !isOver?.(); pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    await sleep(pause);
  }
}

/** Takes a lock that others hold only briefly. */
export async function takeLock(path: string): Promise<Lock> {
  for (;;) {
    const lock = tryLock(path);
    if (lock) return lock;
    await untilFree(path);
  }
}
