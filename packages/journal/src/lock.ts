import { closeSync, constants } from "node:fs";
import { openOrCreate, withExisting } from "./disk.ts";
import { lockNow, unlock } from "./kernel-lock.ts";

/** An exclusive lock. The kernel frees it when its process ends, however that happens. */
export interface Lock extends Disposable {
  /** Frees the lock. Calling it again does nothing. */
  release(): void;
}

const PATIENCE_WITH_PROBES_MS = 1000;

/**
 * Takes the exclusive lock on `path`, or returns `undefined` if another holder has it. Child processes do not inherit
 * it. The file is made if missing and never deleted, because the lock belongs to the inode.
 */
export function tryLock(path: string): Lock | undefined {
  const fd = openOrCreate(path, constants.O_RDWR);
  let isHeld = false;
  try {
    isHeld = lockPastProbes(fd);
  } finally {
    if (!isHeld) closeSync(fd);
  }
  function release() {
    if (!isHeld) return;
    isHeld = false;
    unlock(fd);
    closeSync(fd);
  }
  return isHeld ? { release, [Symbol.dispose]: release } : undefined;
}

/** Whether anyone, this process included, holds the lock on `path`. Creates nothing. */
export function isLocked(path: string): boolean {
  return withExisting(path, hasHolder) ?? false;
}

function hasHolder(fd: number): boolean {
  if (!lockNow(fd, "shared")) return true;
  unlock(fd);
  return false;
}

// A probe shares the lock for a few microseconds, and must not be mistaken for a holder.
function lockPastProbes(fd: number): boolean {
  const deadline = Date.now() + PATIENCE_WITH_PROBES_MS;
  while (!lockNow(fd, "exclusive")) {
    if (hasHolder(fd) || Date.now() > deadline) return false;
  }
  return true;
}
