import { findBoard, findProject, statusOf } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { printStatus } from "../print/summary.ts";

export async function status(name: string | undefined, { json, board }: Flags & { board?: string }): Promise<number> {
  const project = await findProject(process.cwd(), process.env);
  printStatus(await statusOf(findBoard(project, name ?? board)), project, { json, everyTask: true });
  return EXIT.done;
}
