import { resolve } from "node:path";
import { reportOf } from "@aw/engine/export";
import { findBoard } from "@aw/engine/status";
import { EXIT } from "../exit.ts";
import { faultLines } from "../print/audit.ts";
import { type FormatFlags, formatOf, saveOutput } from "../print/formats.ts";
import { printOutcome, unverified } from "../print/outcome.ts";
import { markdownOf } from "../print/report.ts";
import { exact, oneLine, print } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";

interface ReportFlags extends FormatFlags {
  readonly html?: boolean;
}

export async function report(name: string | undefined, flags: ReportFlags): Promise<number> {
  const { json, output } = flags;
  const format = flags.html ? "html" : formatOf(["markdown", "json", "html"], flags);
  const html = format === "html";
  const project = await projectHere();
  const found = await reportOf(findBoard(project, name));
  const text = async () =>
    html
      ? (await import("@aw/dashboard/report")).htmlReport(project, found)
      : format === "json"
        ? exact(JSON.stringify(found))
        : markdownOf(found);
  if (output !== undefined) saveOutput(output, `${await text()}\n`);
  const more = async () =>
    output === undefined ? { html: html ? await text() : undefined } : { file: resolve(output) };
  if (json) printOutcome({ ...found, ...(await more()) }, unverified(found.audit.faults));
  else print(output === undefined ? await text() : `Wrote ${oneLine(output)}.`);
  if (!json && output !== undefined && found.audit.faults.length > 0)
    console.error(faultLines(found.audit.faults).join("\n"));
  return found.audit.faults.length === 0 ? EXIT.done : EXIT.failed;
}
