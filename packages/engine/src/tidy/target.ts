import { existsSync } from "node:fs";
import { join } from "node:path";
import { GitError } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { jobCalled } from "../jobs/find.ts";
import { isId } from "../jobs/records.ts";
import { boardCalled, type Reading } from "../status/read.ts";
import { findProject, type Home, homeOf, runsDirOf } from "../store/places.ts";
import { boardKeyOf, setPin } from "./pins.ts";

/** A record that can be pinned or removed. */
export type Target =
  | { readonly kind: "job" | "run"; readonly name: string }
  | { readonly kind: "board"; readonly name: string; readonly reading: Reading };

/** The job, the run or the board of the repository at `cwd` that `name` means. It never guesses between them. */
export async function findTarget(name: string, cwd: string, env: NodeJS.ProcessEnv): Promise<Target> {
  const home = homeOf(env);
  const job = jobCalled(home, name);
  if (isId(name) && job) return { kind: "job", name: job.id };
  if (isId(name) && existsSync(join(runsDirOf(home), name))) return { kind: "run", name };

  const reading = await findProject(cwd, env).then(
    (project) => boardCalled(project, name),
    (error) => (error instanceof GitError ? undefined : Promise.reject(error)),
  );
  if (job && reading) {
    const cure = `Name the job as ${job.id}, or the board as ${reading.places.branch}.`;
    throw new InputError("AMBIGUOUS", `"${name}" is both a board and the label of a job. ${cure}`);
  }
  if (job) return { kind: "job", name: job.id };
  if (reading) return { kind: "board", name: reading.places.name, reading };
  throw new InputError("NOT_FOUND", `There is no job, run or board "${name}". "aw list" and "aw status" show them.`);
}

/** Protects a record from collection, and from every removal that does not name it. */
export function pin(home: Home, target: Target, pinned: boolean): void {
  setPin(home, target.kind === "board" ? boardKeyOf(target.reading.places) : target.name, pinned);
}
