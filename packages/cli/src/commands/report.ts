import { reportOf } from "@aw/engine/export";
import { findBoard, findProject } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { markdownOf } from "../print/report.ts";
import { print, printJson } from "../print/terminal.ts";

export async function report(name: string | undefined, { json }: Flags): Promise<number> {
  const found = await reportOf(findBoard(await findProject(process.cwd(), process.env), name));
  if (json) printJson(found);
  else print(markdownOf(found));
  return found.audit.faults.length === 0 ? EXIT.done : EXIT.failed;
}
