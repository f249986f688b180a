import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { homeOf } from "@aw/engine/status";
import { EXIT } from "../exit.ts";
import { readPrompt } from "../input/prompt.ts";
import type { Launched, LaunchFlags } from "../jobs/own-launch.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { quoted } from "../print/words.ts";
import { handOver, isDetached } from "../process/detach.ts";

/** This process only reads the prompt. All else is left to the copy that will own the run, so it is loaded once. */
export async function launch(
  name: string,
  dir: string,
  file: string,
  argv: string[],
  flags: LaunchFlags,
): Promise<number> {
  if (isDetached()) return (await import("../jobs/own-launch.ts")).ownLaunch(name, dir, argv, flags);
  const prompt = await readPrompt(file);
  const { stateDir } = homeOf(process.env);
  const log = join(stateDir, "logs", `launch-${process.pid}.log`);
  try {
    const { job, notices, log: ownLog } = await handOver<Launched>(log, { prompt });
    renameSync(log, ownLog);
    for (const notice of notices) console.error(notice);
    if (!flags.persistIo) console.error('With --no-persist-io no answer is stored, so "aw wait" will not have it.');
    if (flags.json) printJson(job);
    else print(job.job_id);
    const called = quoted(oneLine(name));
    if (!flags.json) console.error(`"aw attach ${called}" shows it, and "aw wait ${called}" waits for it.`);
    return EXIT.done;
  } finally {
    rmSync(log, { force: true });
  }
}
