// This entry loads neither zod nor the rest of the runner.
export type { JobStatus } from "../jobs/describe.ts";
export { readJob } from "../jobs/records.ts";
export { listJobs } from "./list.ts";
