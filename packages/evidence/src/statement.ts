import * as z from "zod";
import { digest } from "./digest.ts";
import { type Envelope, envelopeSchema, openEnvelope, signEnvelope } from "./envelope.ts";
import { parseRecord } from "./json.ts";
import { readPlainFile } from "./plain-file.ts";
import type { PublicKey, SigningKey } from "./store/keys.ts";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";
export const RECEIPT_LIMIT = 256 * 2 ** 20;

const statementSchema = z.object({
  _type: z.literal("https://in-toto.io/Statement/v1"),
  subject: z.array(
    z.object({
      name: z.string(),
      digest: z.object({ sha256: z.string() }),
      /** For a journal, which goes on growing: the digest is of this many of its first bytes. */
      annotations: z.object({ bytes: z.number() }).optional(),
    }),
  ),
  predicateType: z.string(),
  predicate: z.record(z.string(), z.unknown()),
});

/** An in-toto Statement v1. */
export type Statement = z.infer<typeof statementSchema>;

/** A receipt whose signature holds. */
export interface Receipt {
  readonly statement: Statement;
  /** Of the receipt's own file. */
  readonly sha256: string;
}

/** The text of a receipt. The same statement and key always give the same text. */
export function signStatement(statement: Omit<Statement, "_type">, key: SigningKey): string {
  const payload = JSON.stringify({ _type: statementSchema.shape._type.value, ...statement });
  return textOf(signEnvelope(PAYLOAD_TYPE, payload, key));
}

/** The receipt in `file` if one of the `trusted` keys signed it, or else what is wrong with the file. */
export function readReceipt(file: string, trusted: readonly PublicKey[]): Receipt | string {
  const bytes = readPlainFile(file, RECEIPT_LIMIT);
  if (typeof bytes === "string") return bytes;
  const text = bytes.toString();
  const envelope = parseRecord(envelopeSchema, text);
  if (!envelope) return "is not a receipt";
  if (text !== textOf(envelope) || envelope.payloadType !== PAYLOAD_TYPE) return "was changed after sealing";
  const payload = openEnvelope(envelope, trusted);
  if (!payload) return "has no valid signature from a trusted key";
  const statement = parseRecord(statementSchema, payload);
  return statement ? { statement, sha256: digest(bytes) } : "is of an unknown form";
}

/** The predicate type that a receipt's text states. No signature is checked. */
export function claimedTypeOf(text: string): string | undefined {
  const envelope = parseRecord(envelopeSchema, text);
  return envelope && parseRecord(statementSchema, Buffer.from(envelope.payload, "base64").toString())?.predicateType;
}

const textOf = (envelope: Envelope) => `${JSON.stringify(envelope)}\n`;
