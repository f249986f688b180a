import { type Interval, sum } from "./rates.ts";

/** How to resample. The same options and values always give the same result. */
export interface Resampling {
  /** Default: 1. */
  readonly seed?: number;
  /** Default: 10,000. */
  readonly resamples?: number;
  /** Default: 0.95. */
  readonly confidence?: number;
}

export const DEFAULT_RESAMPLING = { seed: 1, resamples: 10_000, confidence: 0.95 };

/** The `step`th number of a seed's sequence: a Weyl sequence through a 32-bit mixer. It needs no state. */
function draw(seed: number, step: number): number {
  let bits = (seed + Math.imul(step, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

function resampledMean(values: Float64Array, stream: number): number {
  const scale = values.length / 2 ** 32;
  let total = 0;
  for (let step = 0; step < values.length; step++) total += values[(draw(stream, step) * scale) | 0] as number;
  return total / values.length;
}

/** The percentile bootstrap interval of the mean of `values`. Given the differences within pairs, it is the paired one. */
export function bootstrap(values: readonly number[], options: Resampling = {}): Interval & { standardError: number } {
  const {
    seed = DEFAULT_RESAMPLING.seed,
    resamples = DEFAULT_RESAMPLING.resamples,
    confidence = DEFAULT_RESAMPLING.confidence,
  } = options;
  if (values.length === 0) throw new RangeError("There is nothing to resample.");
  const packed = Float64Array.from(values);
  const means = Float64Array.from({ length: resamples }, (_, round) => resampledMean(packed, draw(seed, round))).sort();
  const centre = means.reduce((total, value) => total + value, 0) / resamples;
  const variance = means.reduce((total, value) => total + (value - centre) ** 2, 0) / Math.max(1, resamples - 1);
  const tail = Math.floor((resamples * (1 - confidence)) / 2);
  return { low: means[tail] as number, high: means.at(-1 - tail) as number, standardError: Math.sqrt(variance) };
}

/** Up to this many differences, every assignment of signs is tried. */
const MOST_ENUMERATED = 15;

/** The sum of `values` under the signs that `bitsAt` gives, 32 at a time. */
function signedSum(values: Float64Array, bitsAt: (word: number) => number): number {
  let [total, bits] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    bits = index % 32 === 0 ? bitsAt(index / 32) | 0 : bits >> 1;
    total += (1 - 2 * (bits & 1)) * (values[index] as number);
  }
  return total;
}

/** Fisher's two-sided randomisation test: how often random signs give `differences` a sum as far from zero as theirs. */
export function signFlipTest(differences: readonly number[], options: Resampling = {}): number {
  const { seed = DEFAULT_RESAMPLING.seed, resamples = DEFAULT_RESAMPLING.resamples } = options;
  const values = Float64Array.from(differences.filter((difference) => difference !== 0));
  // A sum that only rounding puts below the observed one is a tie.
  const observed = Math.abs(sum(differences)) - 1e-9;
  const isExact = values.length <= MOST_ENUMERATED;
  const rounds = isExact ? 2 ** values.length : resamples;
  let extreme = 0;
  for (let round = 0; round < rounds; round++) {
    const total = signedSum(values, (word) => (isExact ? round : draw(draw(seed, round), word)));
    if (Math.abs(total) >= observed) extreme++;
  }
  return isExact ? extreme / rounds : (extreme + 1) / (rounds + 1);
}
