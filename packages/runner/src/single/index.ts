// This entry loads no schema library, so that listing jobs is quick.
export { readEndTime, readResult } from "./result.ts";
