// What every benchmark case uses. A case measures aw and a baseline in turns and returns rows for run.js to print.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const awPath = fileURLToPath(new URL("../packages/cli/dist/aw.js", import.meta.url));

/** A new folder under the run's own, which run.js removes. */
export const folder = () => mkdtempSync(join(process.env.AW_BENCH_DIR, "case-"));

/** A throw-away home and state folder. It has no NODE_EXTRA_CA_CERTS, which would triple Node's start-up. */
export function environment() {
  const home = folder();
  mkdirSync(join(home, "aw"));
  return { PATH: process.env.PATH, HOME: home, AW_HOME: join(home, "aw"), GIT_CONFIG_NOSYSTEM: "1" };
}

/** Runs a program to its end and returns its output. A failure ends the case. */
export function run([command, ...args], { exits = 0, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    ...options,
  });
  if (status !== exits) throw new Error(`${command} ${args.join(" ")} failed: ${error ?? stderr + stdout}`);
  return stdout;
}

/** Wall time of `action` in milliseconds. */
export async function time(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * Takes `rounds` measurements from each side, alternating so that both meet the same load, and returns a row of
 * their medians. `aw` and `baseline` each return one measurement; `atMost` is the target for aw ÷ baseline.
 * `isGrowth` says that the baseline is aw at a smaller size, and no floor.
 */
export async function compare({ aw, baseline, rounds = 5, unit = "ms", ...row }) {
  const [ours, theirs] = [[], []];
  for (let round = 0; round < rounds; round++) {
    theirs.push(await baseline());
    ours.push(await aw());
  }
  return { ...row, unit, aw: median(ours), baseline: median(theirs) };
}

/** Compares an `aw` command with `node -e 0`. */
export function compareWithNode({ name, args, atMost, rounds = 31, ...options }) {
  return compare({
    name,
    against: "node -e 0",
    aw: () => time(() => run([process.execPath, awPath, ...args], options)),
    baseline: () => time(() => run([process.execPath, "-e", "0"], options)),
    atMost,
    rounds,
  });
}

/** A row for a figure that has a limit of its own and no baseline. */
export const absolute = ({ name, value, unit, atMost }) => ({ name, unit, aw: value, atMost });
