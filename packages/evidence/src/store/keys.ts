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
export const readPublicKey = (pem: string | Buffer): PublicKey => identified(createPublicKey(pem));

function identified(publicKey: KeyObject): PublicKey {
  return { id: digest(publicKey.export({ type: "spki", format: "der" })), publicKey };
}

/** A key's public half in PEM form. */
export const publicKeyText = ({ publicKey }: PublicKey): string =>
  publicKey.export({ type: "spki", format: "pem" }).toString();

/** The Ed25519 key in `file`, which is made on first use. */
export async function loadSigningKey(file: string): Promise<SigningKey> {
  if (!existsSync(file)) await createKey(file);
  return readSigningKey(file);
}

export function readSigningKey(file: string): SigningKey {
  const cure =
    "Restore it from a backup. If you delete it, a new one is made, and what the old one signed verifies only if you trust its public key.";
  return readKeyFile(file, cure, (pem) => {
    const privateKey = createPrivateKey(pem);
    return { ...identified(createPublicKey(privateKey)), privateKey };
  });
}

export const readTrustedKey = (file: string): PublicKey =>
  readKeyFile(file, "Delete it, and trust that key again.", readPublicKey);

function readKeyFile<Key extends PublicKey>(file: string, cure: string, parse: (pem: Buffer) => Key): Key {
  const pem = readFileSync(file);
  try {
    const key = parse(pem);
    if (key.publicKey.asymmetricKeyType !== "ed25519") throw new Error("It is another kind of key.");
    return key;
  } catch (cause) {
    const message = `${file} is damaged: it is not the Ed25519 key that it should be. ${cure}`;
    throw Object.assign(new Error(message, { cause }), { code: "KEY_DAMAGED" });
  }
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
