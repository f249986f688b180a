import { resolve } from "node:path";
import { exportBoard } from "@aw/engine/export";
import { findBoard } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { auditLines } from "../print/audit.ts";
import { printOutcome, unverified } from "../print/outcome.ts";
import { oneLine, print } from "../print/terminal.ts";
import { quoted } from "../print/words.ts";
import { projectHere } from "../process/here.ts";

export async function exportArchive(
  name: string | undefined,
  { json, output }: Flags & { output: string },
): Promise<number> {
  const { audit, archive } = await exportBoard(findBoard(await projectHere(), name), output);
  if (json) printOutcome({ ...archive, file: archive && resolve(output), audit }, unverified(audit.faults));
  else if (!archive) print(...auditLines(audit), "Nothing was written.");
  else {
    print(
      ...auditLines(audit),
      `Wrote ${oneLine(output)}, SHA-256 ${archive.sha256}. It holds the plan, the prompts and the logs.`,
      `With the key that "aw key" prints, anyone can check it: aw verify ${quoted(output)} --key KEY_FILE`,
    );
  }
  return archive ? EXIT.done : EXIT.failed;
}
