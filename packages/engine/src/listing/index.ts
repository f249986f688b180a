// This entry loads neither zod nor the rest of the runner.
export type { JobStatus } from "../jobs/describe.ts";
export { listJobs } from "../jobs/list.ts";
export { readJob } from "../jobs/records.ts";
