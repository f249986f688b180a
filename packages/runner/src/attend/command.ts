import { runError } from "../record/errors.ts";
import type { Patrol } from "../supervisor/patrol.ts";
import type { Site } from "../work/site.ts";
import type { Worked } from "../work/work.ts";
import { STALLED } from "./agent.ts";
import { Attendance } from "./attendance.ts";
import { findingAtExit } from "./findings.ts";

/** Runs a task's command under supervision. One that ends before the patrol comes by writes and watches nothing. */
export async function attendCommand(site: Site, patrol: Patrol, run: (site: Site) => Promise<Worked>): Promise<Worked> {
  const { folder, conditions } = site;
  const attendance = new Attendance(folder.dir, { channel: "none", job: null, task: conditions.task });
  let opened: Promise<void> | undefined;
  const watching = patrol.watch(folder.dir, {
    open() {
      opened ??= attendance.open().then(() => attendance.onStart({ mask: (text) => text }));
      return opened;
    },
  });
  const signal = patrol.policy.interrupt ? AbortSignal.any([site.signal, attendance.signal]) : site.signal;
  const worked = await run({ ...site, signal }).finally(() => watching[Symbol.dispose]());
  if (!opened) return worked;

  await opened;
  await attendance.drain();
  const wasStalled = worked.error?.code === "SUBAGENT_STOPPED" && attendance.cause?.why === "stalled";
  const error = wasStalled ? runError("SUBAGENT_TIMEOUT", STALLED, { output: worked.error?.output }) : worked.error;
  await attendance.close({
    findings: error ? [findingAtExit(error, worked.report.exit_code)] : [],
    wasCutShort: false,
  });
  return { ...worked, error };
}
