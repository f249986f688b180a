import { LogReader, type LogText, RunFolder } from "@aw/runner";
import type { Reading } from "../status/read.ts";
import { runsDirOf } from "../store/places.ts";

/** What the checks that ran apart from any task printed, oldest first. */
export async function* inspectionLogs({ project, progress }: Reading): AsyncGenerator<LogText & { commit: string }> {
  for (const [id, commit] of progress.suites.folders) {
    for await (const piece of new LogReader(new RunFolder(runsDirOf(project), id)).read()) yield { ...piece, commit };
  }
}
