export { type Audit, verifyRuns } from "./audit.ts";
export { verifyBoard } from "./board.ts";
export { distrust, type KeyListing, listKeys, ownKey, readKey, trust } from "./keys.ts";
