export { runError } from "./errors.ts";
export { newId, RunFolder } from "./folder.ts";
export { LogReader, type LogText } from "./logs.ts";
export { type Recheck, recheck } from "./recheck.ts";
export { endRun, recoverRun } from "./recover.ts";
export type { Conditions, Host, RunRequest, SealedRun, Setup, Work } from "./request.ts";
export { executeRun } from "./run.ts";
