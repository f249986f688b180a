import { join } from "node:path";
import { findBoard, InputError, type Plan, previewPlan, type RunOptions, statusOf } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { printStatus } from "../print/summary.ts";
import { detach } from "../process/detach.ts";

export async function inBackground(plan: Plan, options: RunOptions, { json }: Flags): Promise<number> {
  // So that bad input is reported here, in the usual form.
  await previewPlan(plan, options);
  const { project } = options;
  const failure = await detach(join(project.stateDir, "logs", `${plan.name}.log`), argsWith(options));
  if (failure) {
    const message = failure.output.replace(/^\{"ok":false,"error".*/m, "").trim();
    throw failure.exitCode === EXIT.badInput ? new InputError("REFUSED", message) : new Error(message);
  }
  printStatus(await statusOf(findBoard(project, plan.name)), project, { json });
  return EXIT.done;
}

/** This command's arguments, with what the person answered: the background copy has no terminal to ask at. */
function argsWith({ onEdit }: RunOptions): string[] {
  const args = process.argv.slice(1);
  if (!onEdit || args.includes(`--${onEdit}`)) return args;
  return args
    .toSpliced(args.indexOf("run") + 1, 0, `--${onEdit}`)
    .filter((arg) => onEdit !== "redo" || arg !== "--keep-completed");
}
