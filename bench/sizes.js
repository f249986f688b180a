// What the cases use that time a table of things, each at a usual size and at ten times that.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, time } from "./harness.js";

export const SCALES = [1, 10];

/** What `build` returns, as JSON. It is built once in a run, whichever case asks first. */
export async function shared(name, build) {
  const file = join(process.env.AW_BENCH_DIR, `${name}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await build()));
  return JSON.parse(readFileSync(file, "utf8"));
}

/**
 * One row, from `trialAt(stage)` for each of the stages, which are the sizes. A trial is `{ aw, floor, before, after }`:
 * the first two are timed in turns, unless `measure` takes their times, and each is given the number of the round.
 */
export async function sized({ name, against, rounds = 3, measure = time }, stages, trialAt) {
  const sizes = [];
  for (const stage of stages) {
    const { aw, floor, before, after } = await trialAt(stage);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < rounds; round++) {
      await before?.(round);
      theirs.push(await measure(() => floor(round)));
      ours.push(await measure(() => aw(round)));
      await after?.(round);
    }
    sizes.push({ against, unit: "ms", aw: median(ours), baseline: median(theirs) });
  }
  return { name, sizes };
}

/** Fails the case if something that the product has is neither timed nor excused, or if an excuse is for nothing. */
export function requireCovered(what, all, timed, reasons = {}) {
  if (all.length === 0) throw new Error(`No ${what} were found.`);
  const missing = all.filter((name) => !timed.includes(name) && !reasons[name]);
  if (missing.length > 0) throw new Error(`These ${what} have no row, and no reason for that: ${missing.join(", ")}.`);
  const stale = Object.keys(reasons).filter((name) => !all.includes(name) || timed.includes(name));
  if (stale.length > 0) throw new Error(`These ${what} need no reason: ${stale.join(", ")}.`);
}
