import { loadSigningKey } from "@aw/evidence";
import { RunFolder } from "@aw/runner";
import { type ResultOf, resultIn } from "../decide/result.ts";
import { openRepository } from "../status/repository.ts";
import type { Attempt } from "../store/attempt.ts";
import { inFlight } from "../store/in-flight.ts";
import { keyFileOf, runsDirOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { sealedEntries } from "./attempt.ts";
import type { Seat } from "./engine.ts";

type Onlooker = Pick<Seat, "project" | "config" | "places" | "runner">;

/** The results on a board, as they will be once an engine has recovered it and heard from its fleet. Nothing is changed. */
export async function resultsOn(onlooker: Onlooker, progress: Progress): Promise<ResultOf> {
  const { project, config } = onlooker;
  const waiting = await waitingOnFleet(onlooker, progress);
  function unrecorded(attempt: Attempt) {
    const sealed = new RunFolder(runsDirOf(project), attempt.run).readSealed() ?? waiting?.get(attempt.run);
    return sealed ? sealedEntries(config, progress, attempt, sealed) : [];
  }
  return (task) => resultIn(progress, task, unrecorded);
}

/** By run: what a fleet finished while no engine followed it, of which this machine has no receipt. */
async function waitingOnFleet({ project, places, runner }: Onlooker, progress: Progress) {
  const runs = inFlight(progress).map(({ run }) => run);
  if (!runner?.peek || runs.length === 0) return undefined;
  await using repository = await openRepository({ project, places });
  const key = await loadSigningKey(keyFileOf(project));
  return await runner.peek(runs, { repository, key, runsDir: runsDirOf(project) });
}
