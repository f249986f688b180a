import { existsSync } from "node:fs";
import {
  distrustKey,
  loadSigningKey,
  type PublicKey,
  publicKeyText,
  readPublicKey,
  storeAt,
  trustedKeys,
  trustKey,
} from "@aw/evidence";
import { InputError } from "../input/error.ts";
import { readTextFile } from "../input/text-file.ts";
import type { Home } from "../store/places.ts";

const SHORTEST_ID = 8;

export interface KeyListing {
  readonly id: string;
  /** Whether this machine signs with it. */
  readonly own: boolean;
  readonly public_key: string;
}

/** The key in a PEM file, or in PEM text. */
export function readKey(given: string): PublicKey {
  const isText = given.includes("-----BEGIN");
  const pem = isText ? given : readTextFile(given, `The key file ${given}`, 1);
  const misfit = `${isText ? "That" : given} is not an Ed25519 key in PEM form. "aw key" prints one where the work was done.`;
  let key: PublicKey;
  try {
    key = readPublicKey(pem);
  } catch {
    throw new InputError("INVALID_ARGUMENT", misfit);
  }
  if (key.publicKey.asymmetricKeyType === "ed25519") return key;
  throw new InputError("INVALID_ARGUMENT", misfit);
}

/** This machine's public key, which is made on first use. */
export async function ownKey({ stateDir }: Home): Promise<KeyListing> {
  const key = await loadSigningKey(storeAt(stateDir).signingKey);
  return { id: key.id, own: true, public_key: publicKeyText(key) };
}

export function listKeys({ stateDir }: Home): KeyListing[] {
  const store = storeAt(stateDir);
  const hasOwn = existsSync(store.signingKey);
  return trustedKeys(store).map((key, index) => ({
    id: key.id,
    own: hasOwn && index === 0,
    public_key: publicKeyText(key),
  }));
}

/** Returns the key's id. */
export function trust({ stateDir }: Home, given: string): string {
  const key = readKey(given);
  trustKey(storeAt(stateDir), key);
  return key.id;
}

/** Takes the start of a key's id, and returns the whole. */
export function distrust(home: Home, start: string): string {
  const key = listKeys(home).find(({ id }) => start.length >= SHORTEST_ID && id.startsWith(start));
  if (key?.own) throw new InputError("REFUSED", "That is this machine's own key, which it always trusts.");
  if (key && distrustKey(storeAt(home.stateDir), key.id)) return key.id;
  throw new InputError("NOT_FOUND", `No trusted key has the id ${start}. "aw key list" shows them.`);
}
