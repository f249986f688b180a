import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@aw/engine";
import { auditorOf, keyFileOf } from "@aw/engine/trials";
import {
  digest,
  envelopeSchema,
  loadSigningKey,
  openEnvelope,
  parseRecord,
  saveFile,
  signEnvelope,
} from "@aw/evidence";
import * as z from "zod";
import type { Bench } from "./bench.ts";
import { ARMS, DIMENSIONS, type Dimension } from "./points.ts";

const PAYLOAD_TYPE = "application/vnd.aw.paired+json";

const planSchema = z.object({
  schema: z.literal("aw/paired-plan/v1"),
  id: z.string(),
  suite: z.object({ name: z.string(), sha256: z.string(), scope: z.array(z.string()) }),
  /** The fixture's commit, from which every pair starts. */
  base: z.string(),
  form: z.string(),
  claim: z.enum(["development", "internal", "publication"]),
  pairs: z.number(),
  reviewers: z.number(),
  agent: z.string(),
  agent_sha256: z.string(),
  model: z.string().nullable(),
  budget_usd: z.number().nullable(),
});

/** All that is fixed before any pair runs. */
export type PairedPlan = z.infer<typeof planSchema>;

const captureSchema = z.object({
  /** Why the app showed no page. */
  fault: z.string().nullable(),
  /** By viewport: the digest of its screenshot. */
  shots: z.record(z.string(), z.string()),
  /** The ids of axe's serious and critical rules that it breaks. */
  violations: z.array(z.string()),
  /** The viewports that it is wider than. */
  overflows: z.array(z.string()),
});

export type Capture = z.infer<typeof captureSchema>;

const workSchema = z.object({ run: z.string(), receipt_sha256: z.string(), tree: z.string(), capture: captureSchema });

const pairSchema = z.object({
  schema: z.literal("aw/paired-pair/v1"),
  number: z.number(),
  plan_sha256: z.string(),
  skew_ms: z.number().nullable(),
  /** The guardrail that it broke. Only where no arm was at fault does a fresh pair take its place. */
  broken: z.object({ guardrail: z.string(), detail: z.string(), is_replaced: z.boolean() }).nullable(),
  arms: z.record(z.enum(ARMS), workSchema).nullable(),
  /** The arm that reviewers see on the left. */
  left: z.enum(ARMS),
});

/** A pair that is over. */
export type Pair = z.infer<typeof pairSchema>;

const ratingsSchema = z.record(z.enum(Object.keys(DIMENSIONS) as Dimension[]), z.int().min(1).max(5));

/** What a reviewer says of a pair. */
export const verdictSchema = z.object({
  left: ratingsSchema,
  right: ratingsSchema,
  note: z.string().max(4000).default(""),
});

const reviewSchema = verdictSchema.extend({
  schema: z.literal("aw/paired-review/v1"),
  pair_sha256: z.string(),
  reviewer: z.string(),
});

export type Review = z.infer<typeof reviewSchema>;

/** A record whose signature holds, and the digest by which others name it. */
export type Signed<T> = T & { readonly sha256: string };

/** The name of a pair's evaluation. */
export const pairNameOf = ({ id }: PairedPlan, number: number) => `pair-${number}-${id}`;

export const planFileOf = ({ work }: Bench) => join(work, "plan.json");
export const pairDirOf = ({ work }: Bench, number: number) => join(work, "pairs", String(number));
export const pairFileOf = (bench: Bench, number: number) => join(pairDirOf(bench, number), "pair.json");
export const reviewsDirOf = (bench: Bench, number: number) => join(pairDirOf(bench, number), "reviews");

export async function writeSigned({ project }: Bench, file: string, record: PairedPlan | Pair | Review): Promise<void> {
  const key = await loadSigningKey(keyFileOf(project));
  mkdirSync(dirname(file), { recursive: true });
  saveFile(file, JSON.stringify(signEnvelope(PAYLOAD_TYPE, JSON.stringify(record), key)));
}

/** A file of a benchmark is not as aw left it. */
export class Damage extends InputError {
  constructor(file: string, problem: string) {
    super("REFUSED", `${file} ${problem}. Restore it, or run the benchmark again in a new folder.`);
  }
}

function readSigned<T>({ project }: Bench, file: string, schema: z.ZodType<T>): Signed<T> {
  if (!existsSync(file)) throw new Damage(file, "is missing");
  const envelope = parseRecord(envelopeSchema, readFileSync(file, "utf8"));
  const payload = envelope?.payloadType === PAYLOAD_TYPE && openEnvelope(envelope, auditorOf(project).trusted);
  const record = payload && parseRecord(schema, payload);
  if (!payload || !record) throw new Damage(file, "is not as it was signed");
  return { ...record, sha256: digest(payload) };
}

export function readPlan(bench: Bench): Signed<PairedPlan> {
  if (existsSync(planFileOf(bench))) return readSigned(bench, planFileOf(bench), planSchema);
  throw new InputError("NOT_FOUND", `No benchmark has been planned in ${bench.dir}. Run "aw eval paired plan" first.`);
}

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Every pair that is over, in order. Only the last that was begun may be unfinished. */
export function readPairs(bench: Bench, plan: Signed<PairedPlan>): Signed<Pair>[] {
  const last = Math.max(0, ...namesIn(join(bench.work, "pairs")).map(Number).filter(Number.isInteger));
  const length = last > 0 && !existsSync(pairFileOf(bench, last)) ? last - 1 : last;
  return Array.from({ length }, (_, index) => {
    const file = pairFileOf(bench, index + 1);
    const pair = readSigned(bench, file, pairSchema);
    if (pair.plan_sha256 !== plan.sha256 || pair.number !== index + 1) throw new Damage(file, "is another pair's");
    return pair;
  });
}

/** One name, however its letters are cased. */
export const reviewFileName = (reviewer: string) => `${digest(reviewer.normalize().toLowerCase()).slice(0, 16)}.json`;

export function readReviews(bench: Bench, pair: Signed<Pair>): Review[] {
  const folder = reviewsDirOf(bench, pair.number);
  return namesIn(folder).flatMap((name) => {
    if (!name.endsWith(".json")) return [];
    const review = readSigned(bench, join(folder, name), reviewSchema);
    if (review.pair_sha256 === pair.sha256 && name === reviewFileName(review.reviewer)) return review;
    throw new Damage(join(folder, name), "is a copy of another review");
  });
}

/** A screenshot, if it is the one that was taken. */
export function readShot(folder: string, { shots }: Capture, viewport: string): Buffer {
  const file = join(folder, `${viewport}.png`);
  const bytes = existsSync(file) ? readFileSync(file) : undefined;
  if (bytes && digest(bytes) === shots[viewport]) return bytes;
  throw new Damage(file, "is not the screenshot that was taken");
}
