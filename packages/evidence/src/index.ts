export { digest, digestFile } from "./digest.ts";
export { type Envelope, openEnvelope, type Signature, signEnvelope } from "./envelope.ts";
export { loadSigningKey, type PublicKey, readPublicKey, type SigningKey } from "./keys.ts";
export { type Fault, RECEIPT_FILE, receiptDigest, seal, type Verification, verify } from "./receipt.ts";
export { type CheckResult, type Command, commandText } from "./records/check.ts";
export { type Contract, contractSchema, TIERS, type Tier } from "./records/contract.ts";
export { isSignedLanding, type Landing, landingSchema, signLanding } from "./records/landing.ts";
export { type Outcome, outcomeSchema, type RunError, type WorkReport } from "./records/outcome.ts";
