import { captureRun } from "@aw/engine/live";
import { liveStatus } from "@aw/runner/live";
import { runCalled, type TargetFlags } from "./run-target.ts";

/** For `aw status`: the run that `name` means, and its last lines if any are wanted. */
export async function capture(name: string, lines: number | undefined, flags: TargetFlags) {
  const target = await runCalled(name, flags);
  return {
    run: target.run,
    live: liveStatus(target.folder.dir),
    capture: lines === undefined ? undefined : await captureRun(target, lines),
  };
}
