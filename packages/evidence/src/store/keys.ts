import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { digest } from "../digest.ts";
import { sync } from "../sync.ts";

export interface PublicKey {
  /** The SHA-256 of the key in DER form. */
  readonly id: string;
  readonly publicKey: KeyObject;
}

export interface SigningKey extends PublicKey {
  readonly privateKey: KeyObject;
}

/** The public half of a key in PEM form, public or private. */
export function readPublicKey(pem: string | Buffer): PublicKey {
  const publicKey = createPublicKey(pem);
  return { id: digest(publicKey.export({ type: "spki", format: "der" })), publicKey };
}

/** A key's public half in PEM form. */
export const publicKeyText = ({ publicKey }: PublicKey): string =>
  publicKey.export({ type: "spki", format: "pem" }).toString();

/** The Ed25519 key in `file`, which is made on first use. */
export async function loadSigningKey(file: string): Promise<SigningKey> {
  if (!existsSync(file)) await createKey(file);
  const pem = readFileSync(file);
  return { ...readPublicKey(pem), privateKey: createPrivateKey(pem) };
}

async function createKey(file: string): Promise<void> {
  const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, pem, { mode: 0o600, flush: true });
  try {
    // Unlike a rename, a link never replaces the key of a process that got there first.
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    unlinkSync(draft);
  }
  await sync(dirname(file));
}
