export { verifyJournals } from "../growing.ts";
export { commandOf } from "../records/check-terms.ts";
export { type Replacement, replaceFile, saveFile } from "../replace-file.ts";
export { type Change, noteChange, readChanges } from "./changes.ts";
export { loadSigningKey, type PublicKey, publicKeyText, readPublicKey, type SigningKey } from "./keys.ts";
export { boardsIn, foldersIn, type Store, storeAt } from "./layout.ts";
export { distrustKey, trustedKeys, trustKey } from "./trust.ts";
