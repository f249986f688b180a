import { createServer } from "node:net";
import { digest } from "@aw/evidence";
import { type Lock, tryLock } from "@aw/journal";
import { lockFileOf } from "../judge/locks.ts";
import type { Host } from "../request.ts";

// Below the ranges from which systems pick the ports of outgoing connections.
const [LOWEST, COUNT] = [20_000, 10_000];

/** A port that nothing listened on, and that no other slot of any board is given while this is held. */
export interface Port {
  readonly number: number;
  readonly lock: Lock;
}

export async function reservePort(host: Host): Promise<Port> {
  // Other state folders, such as other users', have locks of their own, so each starts somewhere else.
  const start = Number.parseInt(digest(host.runsDir).slice(-8), 16);
  for (let tried = 0; tried < COUNT; tried++) {
    const number = LOWEST + ((start + tried) % COUNT);
    const lock = tryLock(lockFileOf(host, `port-${number}`));
    if (lock && (await isFree(number))) return { number, lock };
    lock?.release();
  }
  throw new Error(`No port from ${LOWEST} to ${LOWEST + COUNT - 1} is free.`);
}

export function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    // Where listening is forbidden altogether, no port is better than another.
    server.once("error", ({ code }: NodeJS.ErrnoException) => resolve(code !== "EADDRINUSE"));
    server.listen(port, () => server.close(() => resolve(true)));
  });
}
