import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { vi } from "vitest";

const LONGEST_REST_MS = 300;

/** Waits until `condition` gives something truthy, and returns that. */
export function until(condition, timeout = 60_000) {
  async function look() {
    const start = performance.now();
    const found = await condition();
    // A look that starts a program would otherwise take a whole core from the work that it waits for.
    if (!found) await sleep(Math.min(performance.now() - start, LONGEST_REST_MS));
    return found;
  }
  return vi.waitUntil(look, { timeout, interval: 20 });
}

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
