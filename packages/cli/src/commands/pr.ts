import { type Published, type PublishOptions, publishBoard } from "@aw/engine/review";
import { findBoard } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { auditLines } from "../print/audit.ts";
import { printOutcome, problemOf, unverified } from "../print/outcome.ts";
import { markdownOf } from "../print/report.ts";
import { oneLine, paint, plain, print, type Tone } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";

const WORDS: Record<Published["action"], [done: string, planned: string, tone: Tone]> = {
  open: ["opened", "would open", "green"],
  update: ["updated", "would update", "green"],
  merged: ["merged", "merged", "dim"],
  closed: ["closed", "closed", "yellow"],
  refused: ["refused", "refused", "red"],
};

export async function pr(
  name: string | undefined,
  { json, ...options }: Flags & Omit<PublishOptions, "render">,
): Promise<number> {
  const reading = findBoard(await projectHere(), name);
  const result = await publishBoard(reading, { ...options, render: markdownOf });
  const { audit, refusals, pull_requests } = result;
  const refused = pull_requests.flatMap(({ action, branch, reason }) =>
    action === "refused" ? `${branch}: ${reason}` : [],
  );
  const error = unverified(audit.faults) ?? problemOf("NOT_PUBLISHED", [...refusals, ...refused]);
  if (json) printOutcome({ board: reading.places.name, dry_run: options.dryRun ?? false, ...result }, error);
  else {
    const lines = [...refusals.map(plain), ...pull_requests.map((one) => lineOf(one, options.dryRun))];
    print(
      ...auditLines(audit),
      lines.join("\n"),
      ...(refusals.length > 0 || options.dryRun ? ["Nothing was pushed."] : []),
    );
  }
  return error ? EXIT.failed : EXIT.done;
}

function lineOf({ action, branch, base, url, reason }: Published, isDryRun = false): string {
  const [done, planned, tone] = WORDS[action];
  const facts = [base ? `${branch} into ${base}` : branch, url, reason].flatMap((fact) => (fact ? oneLine(fact) : []));
  return `  ${paint(tone, isDryRun ? planned.padEnd(12) : done.padEnd(7))}  ${facts.join("  ")}`;
}
