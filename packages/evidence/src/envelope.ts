import { sign, verify } from "node:crypto";
import { promisify } from "node:util";
import * as z from "zod";
import type { PublicKey, SigningKey } from "./store/keys.ts";

export const signatureSchema = z.strictObject({ keyid: z.string(), sig: z.string() });

export const envelopeSchema = z.strictObject({
  payloadType: z.string(),
  payload: z.string(),
  signatures: z.tuple([signatureSchema]),
});

export type Signature = z.infer<typeof signatureSchema>;

/** A DSSE envelope with one signature. */
export type Envelope = z.infer<typeof envelopeSchema>;

/** DSSE's pre-authentication encoding, which binds the type to the payload. */
function signedBytes(type: string, payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${Buffer.byteLength(type)} ${type} ${payload.length} `), payload]);
}

export function signEnvelope(payloadType: string, payload: string, key: SigningKey): Envelope {
  const bytes = Buffer.from(payload);
  const sig = sign(null, signedBytes(payloadType, bytes), key.privateKey).toString("base64");
  return { payloadType, payload: bytes.toString("base64"), signatures: [{ keyid: key.id, sig }] };
}

/** The payload and the arguments that check it, unless the envelope is malformed or its key is not trusted. */
function checkOf(envelope: Envelope, trusted: readonly PublicKey[]) {
  const [{ keyid, sig }] = envelope.signatures;
  const [payload, signature] = [decode(envelope.payload), decode(sig)];
  const key = trusted.find(({ id }) => id === keyid);
  if (!payload || !signature || !key) return undefined;
  return { payload, args: [null, signedBytes(envelope.payloadType, payload), key.publicKey, signature] as const };
}

/** The payload, if one of the `trusted` keys signed it. */
export function openEnvelope(envelope: Envelope, trusted: readonly PublicKey[]): string | undefined {
  const check = checkOf(envelope, trusted);
  return check && verify(...check.args) ? check.payload.toString() : undefined;
}

const verifyInPool = promisify(verify);

/** {@link openEnvelope} in the thread pool. A signature costs as much to check as a small run does to read. */
export async function openEnvelopeInPool(
  envelope: Envelope,
  trusted: readonly PublicKey[],
): Promise<string | undefined> {
  const check = checkOf(envelope, trusted);
  return check && (await verifyInPool(...check.args)) ? check.payload.toString() : undefined;
}

/** The signature alone, for a record that holds its payload in the clear. */
export const signatureOf = (payloadType: string, payload: string, key: SigningKey): Signature =>
  signEnvelope(payloadType, payload, key).signatures[0];

export function isSigned(
  payloadType: string,
  text: string,
  signature: Signature,
  trusted: readonly PublicKey[],
): boolean {
  const payload = Buffer.from(text).toString("base64");
  return openEnvelope({ payloadType, payload, signatures: [signature] }, trusted) !== undefined;
}

// Node skips what is not base64, which would let an edited envelope pass.
function decode(base64: string): Buffer | undefined {
  const bytes = Buffer.from(base64, "base64");
  return bytes.toString("base64") === base64 ? bytes : undefined;
}
