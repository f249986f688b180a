import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Lock, tryLock } from "@aw/journal";
import { lockFileOf } from "../judge/locks.ts";
import type { Host } from "../request.ts";

/** What a slot's commands are told of it. */
export interface SlotPlace {
  readonly number: number;
  readonly port: number;
}

/** The lowest number that no slot of any board has. It is this one's until the lock is released. */
export function reserveNumber(host: Host): { number: number; lock: Lock } {
  for (let number = 1; ; number++) {
    const lock = tryLock(lockFileOf(host, `slot-${number}`));
    if (lock && !awaitsTeardown(host, number)) return { number, lock };
    lock?.release();
  }
}

/** Holds the slot's place from before its set-up until after its teardown, so that a crash skips no teardown. */
export const markOf = (dir: string) => join(dir, "slot.place");

const holderFileOf = (host: Host, number: number) => lockFileOf(host, `slot-${number}.holder`);

const textOf = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");

export function writeMark(host: Host, dir: string, { number, port }: SlotPlace): void {
  writeFileSync(holderFileOf(host, number), dir, { flush: true });
  writeFileSync(markOf(dir), `${number} ${port}\n`, { flush: true });
}

/** Undefined unless the slot was set up and has not been torn down. */
export function readMark(dir: string): SlotPlace | undefined {
  const [, number, port] = textOf(markOf(dir)).match(/^(\d+) (\d+)\n$/) ?? [];
  return port ? { number: Number(number), port: Number(port) } : undefined;
}

/** The teardown after a crash would end the services of whoever had taken the number meanwhile. */
function awaitsTeardown(host: Host, number: number): boolean {
  const dir = textOf(holderFileOf(host, number));
  return dir !== "" && readMark(dir)?.number === number;
}
