import { findBoard, homeOf, statusOf } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { jobOr } from "../job-or.ts";
import { printStatus } from "../print/summary.ts";

export async function status(name: string | undefined, { json, board }: Flags & { board?: string }): Promise<number> {
  const target = await jobOr(name, { board }, (project) => findBoard(project, name ?? board));
  if (target.job) {
    const [{ jobStatus }, { printJob }] = await Promise.all([import("@aw/engine/jobs"), import("../print/job.ts")]);
    printJob(await jobStatus(homeOf(process.env), target.job.id), { json });
  } else printStatus(await statusOf(target.found), target.found.project, { json, everyTask: true });
  return EXIT.done;
}
