import { createReadStream } from "node:fs";
import { RunFolder } from "@aw/runner";
import { InputError } from "../input/error.ts";
import { requireCommit } from "../landing/tip.ts";
import { branchesOf } from "../stacks/branches.ts";
import { wholeOf } from "../stacks/combine.ts";
import { type FoundTask, whyNoAttempt } from "../status/find-task.ts";
import type { Reading } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { runsDirOf } from "../store/places.ts";

/** Streams the patch that an attempt made. */
export async function taskPatch(found: FoundTask, write: (chunk: Buffer) => void): Promise<void> {
  const { reading, name, attempt } = found;
  if (!attempt) throw new InputError("NOT_FOUND", whyNoAttempt(found));
  if (!attempt.sealed) {
    const cure = reading.isEngineAlive
      ? `"aw logs -f ${name}" shows it at work.`
      : 'Its board is not running, and "aw run" carries it on.';
    throw new InputError("REFUSED", `"${name}" has not finished. ${cure}`);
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
