export { type Review, type Reviewed, reviewRun } from "./dispose.ts";
export { type BoardMerge, mergeBoard } from "./merge.ts";
