import { createReadStream } from "node:fs";
import { RunFolder } from "@aw/runner";
import { InputError } from "../input/error.ts";
import { requireCommit } from "../landing/tip.ts";
import { branchesOf } from "../stacks/branches.ts";
import { wholeOf } from "../stacks/combine.ts";
import type { FoundTask } from "../status/find-task.ts";
import type { Reading } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { runsDirOf } from "../store/places.ts";

/** Streams the patch that an attempt made. */
export async function taskPatch({ reading, name, attempt }: FoundTask, write: (chunk: Buffer) => void): Promise<void> {
  if (!attempt?.sealed) {
    const cause = attempt
      ? `has not finished. "aw logs -f ${name}" shows it at work.`
      : "has not run, so it has no changes.";
    throw new InputError("REFUSED", `"${name}" ${cause}`);
  }
  const patch = new RunFolder(runsDirOf(reading.project), attempt.run).file("patch.diff");
  for await (const chunk of createReadStream(patch)) write(chunk);
}

/** Streams the patch from a board's base to its tip. */
export async function boardPatch(reading: Reading, write: (chunk: Buffer) => void): Promise<void> {
  const { project, places, progress } = reading;
  if (branchesOf(reading).length === 0) return;
  await using repository = await openRepository({ project, places });
  const base = await requireCommit(repository, progress.base);
  await repository.diffs.patch(
    base.tree,
    (await requireCommit(repository, await wholeOf(reading, repository))).tree,
    write,
  );
}
