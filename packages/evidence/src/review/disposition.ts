import { join } from "node:path";
import * as z from "zod";
import { readChain } from "../chain.ts";
import type { Fault } from "../receipt.ts";
import { personSchema } from "../records/person.ts";
import type { PublicKey } from "../store/keys.ts";
import type { Store } from "../store/layout.ts";

export const dispositionSchema = z.strictObject({
  schema: z.literal("aw/disposition/v1"),
  run: z.string(),
  receipt_sha256: z.string(),
  /** The commit that was judged. Null for a run that has none. */
  revision: z.string().nullable(),
  at: z.string(),
  action: z.enum(["note", "accept", "decline", "force-accept"]),
  reason: z.string(),
  /** For a forced accept: why a plain one would have been refused. */
  overrode: z.array(z.string()),
  reviewer: personSchema,
  /** The reviewer's own signature over the rest of the record, and the fingerprint of their key. */
  ssh: z.object({ key: z.string(), signature: z.string() }).nullable(),
});

/** What a person said of a run. */
export type Disposition = z.infer<typeof dispositionSchema>;

export const reviewFileOf = ({ reviews }: Store, run: string) => join(reviews, `${run}.jsonl`);

/** A run's dispositions, oldest first, up to the first that is not signed, in its place and about this very receipt. */
export function readDispositions(
  store: Store,
  { run, receipt_sha256 }: Pick<Disposition, "run" | "receipt_sha256">,
  trusted: readonly PublicKey[],
): { dispositions: Disposition[]; fault?: Fault } {
  const file = reviewFileOf(store, run);
  const { records, fault } = readChain(file, trusted);
  const dispositions: Disposition[] = [];
  for (const record of records) {
    const { data } = dispositionSchema.safeParse(record);
    if (data?.run !== run || data.receipt_sha256 !== receipt_sha256) {
      return { dispositions, fault: { file, problem: "is not about this run's receipt" } };
    }
    dispositions.push(data);
  }
  return { dispositions, fault };
}

/** The disposition that stands: the latest decision, or with none the latest note. */
export const standingOf = (dispositions: readonly Disposition[]): Disposition | undefined =>
  dispositions.findLast(({ action }) => action !== "note") ?? dispositions.at(-1);

export const isAccepted = (standing: Disposition | undefined): boolean =>
  standing?.action === "accept" || standing?.action === "force-accept";
