import type { Job } from "@aw/engine/jobs";
import { homeOf, type Project } from "@aw/engine/status";
import { projectHere } from "../process/here.ts";

/** The errors after which a name may still be a job's. */
const NOT_HERE = ["NOT_FOUND", "NO_REPOSITORY", "GIT_UNUSABLE"];

/**
 * What `find` finds in this repository, or else the job called `name`, which needs no repository. The code for jobs
 * is loaded only then, so that a board's commands do not wait for it.
 */
export async function jobOr<T>(
  name: string | undefined,
  { board }: { board?: string },
  find: (project: Project) => T,
): Promise<{ job: Job } | { job?: undefined; found: T }> {
  try {
    return { found: find(await projectHere()) };
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (name === undefined || board !== undefined || !NOT_HERE.includes(code)) throw error;
    const { jobCalled, noSuchJob } = await import("@aw/engine/jobs");
    const job = jobCalled(homeOf(process.env), name);
    if (job) return { job };
    throw code === "NOT_FOUND" ? error : noSuchJob(name);
  }
}
