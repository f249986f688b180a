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

/** What `verify` takes. Undefined if the signature is malformed, or names no trusted key. */
function argumentsFor(type: string, payload: Buffer, { keyid, sig }: Signature, trusted: readonly PublicKey[]) {
  const [key, signature] = [trusted.find(({ id }) => id === keyid), decode(sig)];
  return key && signature && ([null, signedBytes(type, payload), key.publicKey, signature] as const);
}

/** The payload, if one of the `trusted` keys signed it. */
export function openEnvelope(
  { payloadType, payload, signatures }: Envelope,
  trusted: readonly PublicKey[],
): string | undefined {
  const bytes = decode(payload);
  return bytes && isSigned(payloadType, bytes, signatures[0], trusted) ? bytes.toString() : undefined;
}

/** The signature alone, for a record that holds its payload in the clear. */
export const signatureOf = (payloadType: string, payload: string, key: SigningKey): Signature =>
  signEnvelope(payloadType, payload, key).signatures[0];

export function isSigned(
  type: string,
  payload: string | Buffer,
  signature: Signature,
  trusted: readonly PublicKey[],
): boolean {
  const check = argumentsFor(type, typeof payload === "string" ? Buffer.from(payload) : payload, signature, trusted);
  return check !== undefined && verify(...check);
}

/** {@link isSigned} on the thread pool, so that many can be checked beside other work. */
export async function isSignedAsync(
  type: string,
  text: string,
  signature: Signature,
  trusted: readonly PublicKey[],
): Promise<boolean> {
  const check = argumentsFor(type, Buffer.from(text), signature, trusted);
  return check !== undefined && promisify(verify)(...check);
}

// Node skips what is not base64, which would let an edited envelope pass.
function decode(base64: string): Buffer | undefined {
  const bytes = Buffer.from(base64, "base64");
  return bytes.toString("base64") === base64 ? bytes : undefined;
}
