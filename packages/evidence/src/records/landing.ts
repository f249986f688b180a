import * as z from "zod";
import { isSignedAsync, type Signature, signatureOf } from "../envelope.ts";
import type { PublicKey, SigningKey } from "../store/keys.ts";
import { checkResultSchema } from "./check.ts";

const PAYLOAD_TYPE = "application/vnd.aw.landing+json";

export const landingSchema = z.object({
  schema: z.literal("aw/landing/v1"),
  board: z.string(),
  run: z.string(),
  receipt_sha256: z.string(),
  parent: z.string(),
  /** Null when the task changed nothing. */
  commit: z.string().nullable(),
  tree: z.string(),
  /** The checks that passed. Empty for an unchecked commit. */
  checks: z.array(checkResultSchema),
  /** The receipt of those checks, if they ran again on a merged tree. Otherwise the run's own receipt covers them. */
  recheck: z.object({ id: z.string(), receipt_sha256: z.string() }).nullable(),
  approved_by: z.string().nullable(),
});

/** Binds a commit on the branch to the run that made it and the checks that it passed. */
export type Landing = z.infer<typeof landingSchema>;

/** The DSSE signature over the landing's JSON text, with its keys in their stored order. */
export function signLanding(landing: Landing, key: SigningKey): Signature {
  return signatureOf(PAYLOAD_TYPE, JSON.stringify(landing), key);
}

export function isSignedLanding(
  landing: Landing,
  signature: Signature,
  trusted: readonly PublicKey[],
): Promise<boolean> {
  return isSignedAsync(PAYLOAD_TYPE, JSON.stringify(landing), signature, trusted);
}
