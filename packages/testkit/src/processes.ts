import { spawnSync } from "node:child_process";
import { vi } from "vitest";

/** Waits until `condition` gives something truthy, and returns that. */
export const until = (condition, timeout = 60_000) => vi.waitUntil(condition, { timeout, interval: 20 });

const ps = (...args) => spawnSync("ps", args, { encoding: "utf8", maxBuffer: 2 ** 28 }).stdout.trim();

/** A zombie has ended; it only waits for its parent. */
export const isAlive = (pid) => /^[^Z]/.test(ps("-o", "stat=", "-p", String(pid)));

/** The live processes whose command line or environment holds `text`, as `ps` prints them. */
export function processesWith(text) {
  const withEnvironment = process.platform === "darwin" ? "axwwE" : "axwwe";
  return ps(withEnvironment, "-o", "stat=,pid=,command=")
    .split("\n")
    .filter((line) => line.includes(text) && !line.trimStart().startsWith("Z"));
}
