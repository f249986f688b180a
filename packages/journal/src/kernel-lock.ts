import { hasCode } from "./errors.ts";

interface Addon {
  tryLock(fd: number, offset: 0, length: 0, exclusive: boolean): void;
  waitForLock(fd: number, offset: 0, length: 0, exclusive: boolean, request: object, done: Done): unknown;
  unlock(fd: number, offset: 0, length: 0): void;
}
type Done = (error: Error | null) => void;

export type LockMode = "shared" | "exclusive";

let loaded: Addon | undefined;

// The package's own entry spends ten times as long finding this file as the file takes to load, which a short-lived
// command would feel. The dependency is pinned to one version, so its layout cannot move.
function addon(): Addon {
  loaded ??= process.getBuiltinModule("node:module").createRequire(import.meta.url)(
    `fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`,
  ) as Addon;
  return loaded;
}

/** The lock belongs to the open file, not to the process: a second descriptor in this process is excluded too. */
export function lockNow(fd: number, mode: LockMode): boolean {
  try {
    addon().tryLock(fd, 0, 0, mode === "exclusive");
    return true;
  } catch (error) {
    if (hasCode(error, "EAGAIN")) return false;
    throw error;
  }
}

/** Waits in the kernel, off the main thread. */
export function lockWhenFree(fd: number, mode: LockMode): Promise<void> {
  return new Promise((resolve, reject) => {
    // The addon keeps `request` alive until it calls back, and `request` keeps the addon's own memory alive.
    const request: { handle?: unknown } = {};
    const done: Done = (error) => (error ? reject(error) : resolve());
    request.handle = addon().waitForLock(fd, 0, 0, mode === "exclusive", request, done);
  });
}

export const unlock = (fd: number) => addon().unlock(fd, 0, 0);
