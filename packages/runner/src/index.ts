export { runError } from "./errors.ts";
export { newId, RunFolder } from "./folder.ts";
export { LogReader, type LogText } from "./logs.ts";
export { type Recheck, recheck } from "./recheck.ts";
export { endRun, recoverRun, worktreeOf } from "./recover.ts";
export type { AgentWork, Conditions, Host, Oversight, RunRequest, SealedRun, Setup, Work } from "./request.ts";
export { executeRun } from "./run.ts";
export { readResult } from "./single/result.ts";
export { prepareSingleRun, type ReadyRun, recoverSingleRun, type SingleRequest } from "./single/run.ts";
