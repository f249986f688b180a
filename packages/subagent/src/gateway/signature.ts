import type { SharedV3ProviderMetadata as Metadata } from "@ai-sdk/provider";

// claude sends a thinking block's signature back untouched, so it can carry a provider's encrypted reasoning from one
// call to the next while the gateway keeps no state.
const PREFIX = "aw1:";

export const writeSignature = (metadata: Metadata = {}) =>
  PREFIX + Buffer.from(JSON.stringify(metadata)).toString("base64");

export const readSignature = (signature = ""): Metadata | undefined =>
  signature.startsWith(PREFIX)
    ? JSON.parse(Buffer.from(signature.slice(PREFIX.length), "base64").toString())
    : undefined;
