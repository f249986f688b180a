import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@aw/engine";
import type * as z from "zod";
import type { Bench } from "./bench.ts";
import { VIEWPORTS } from "./browser.ts";
import { type ArmName, DIMENSIONS } from "./points.ts";
import {
  type Pair,
  pairDirOf,
  readPairs,
  readPlan,
  readShot,
  reviewFileName,
  reviewsDirOf,
  type verdictSchema,
  writeSigned,
} from "./records.ts";

export const sidesOf = ({ left }: Pair): Record<"left" | "right", ArmName> => ({
  left,
  right: left === "aw" ? "bare" : "aw",
});

/** All that one reviewer can ask and say. Its answers speak of left and right, and of nothing that tells the arms apart. */
export function reviewDesk(bench: Bench, name: string) {
  const reviewer = name.trim();
  if (reviewer === "") throw new InputError("INVALID_ARGUMENT", "A reviewer needs a name. Give one with --reviewer.");
  const plan = readPlan(bench);
  const valid = () => readPairs(bench, plan).flatMap((pair) => (pair.arms ? { ...pair, arms: pair.arms } : []));
  const fileOf = ({ number }: Pair) => join(reviewsDirOf(bench, number), reviewFileName(reviewer));
  const inHand = new Set<number>();
  return {
    /** The first pair that they have not rated, with its screenshots in base64. A side with none showed no page. */
    next() {
      const pairs = valid();
      const left = pairs.filter((pair) => !existsSync(fileOf(pair)));
      const [pair] = left;
      const progress = { reviewer, rated: pairs.length - left.length, total: pairs.length, dimensions: DIMENSIONS };
      if (!pair) return { ...progress, pair: null };
      function shot(arm: ArmName, viewport: string): string | null {
        const capture = pair?.arms[arm].capture;
        if (!pair || !capture || capture.fault) return null;
        return readShot(join(pairDirOf(bench, pair.number), arm), capture, viewport).toString("base64");
      }
      const sides = sidesOf(pair);
      const screens = Object.entries(VIEWPORTS).map(([viewport, { width }]) => ({
        viewport,
        width,
        left: shot(sides.left, viewport),
        right: shot(sides.right, viewport),
      }));
      return { ...progress, pair: { number: pair.number, screens } };
    },

    /** A rating is final, so that none can be changed once the arms are known. */
    async rate(number: number, verdict: z.output<typeof verdictSchema>): Promise<void> {
      const pair = valid().find((other) => other.number === number);
      if (!pair) throw new InputError("NOT_FOUND", `There is no pair ${number} to rate.`);
      if (existsSync(fileOf(pair)) || inHand.has(number))
        throw new InputError("REFUSED", `You have rated pair ${number} already.`);
      inHand.add(number);
      const review = { schema: "aw/paired-review/v1", pair_sha256: pair.sha256, reviewer, ...verdict } as const;
      await writeSigned(bench, fileOf(pair), review).finally(() => inHand.delete(number));
    },
  };
}

export type ReviewDesk = ReturnType<typeof reviewDesk>;
