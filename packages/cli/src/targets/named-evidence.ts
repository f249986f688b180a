import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "@aw/engine/jobs";
import { readJob } from "@aw/engine/listing";
import {
  boardCalled,
  type FoundTask,
  findTaskOrBoard,
  homeOf,
  InputError,
  landedCommitOf,
  type Reading,
  runsDirOf,
  whyNoAttempt,
} from "@aw/engine/status";
import { jobOr } from "./job-or.ts";

/** A board, or the folders of runs: one run's, a task's latest, or all of a job's, oldest first. */
export type Evidence =
  { readonly board: Reading } | { readonly dirs: string[]; readonly landed?: string | null; readonly task?: FoundTask };

/** What a name on the command line stands for. One that could be a task's or a board's is taken as `prefer` says. */
export async function evidenceCalled(
  name: string | undefined,
  board: string | undefined,
  prefer: "board" | "task",
): Promise<Evidence> {
  const home = homeOf(process.env);
  const dirOf = (run: string) => join(runsDirOf(home), run);
  const isRun = (dir: string) => ["receipt.json", "contract.json"].some((file) => existsSync(join(dir, file)));
  const runDir = name ? [dirOf(name), name].find(isRun) : undefined;
  // To find its task or job would mean reading them all, which only a review has use for.
  if (name && prefer === "board" && runDir === dirOf(name) && !readJob(home, name)) return { dirs: [runDir] };
  try {
    const named = await jobOr(
      name,
      { board },
      (project) =>
        (name && !board && prefer === "board" && !runDir && boardCalled(project, name)) ||
        findTaskOrBoard(project, name, board),
    );
    if (named.job) return { dirs: (await sealedRunsOf(named.job, name)).map(dirOf) };
    const { found } = named;
    if (!("task" in found)) return runDir ? { dirs: [runDir] } : { board: found };
    const { attempt } = found;
    if (!attempt) throw new InputError("NOT_FOUND", whyNoAttempt(found));

    return { dirs: [dirOf(attempt.run)], landed: landedCommitOf(found), task: found };
  } catch (error) {
    // A run needs no repository and no board.
    if (runDir && (error as InputError).code !== "REFUSED") return { dirs: [runDir] };
    throw error;
  }
}

async function sealedRunsOf({ id, runs }: Job, name: string | undefined): Promise<readonly string[]> {
  const { jobStatus } = await import("@aw/engine/jobs");
  if (name !== id && runs.slice(0, -1).includes(name ?? "")) return [name ?? ""];
  if ((await jobStatus(homeOf(process.env), id)).status !== "running") return runs;
  throw new InputError("REFUSED", `The job ${id} is running, so it has no receipt yet. Run "aw wait ${id}" first.`);
}
