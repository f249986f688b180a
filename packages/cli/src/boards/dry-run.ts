import { type PaidWork, type Plan, previewPlan, type RunOptions, scriptOf } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { behindHead, short } from "../print/words.ts";
import { paidWorkLines } from "./paid-work.ts";

export async function dryRun(
  plan: Plan,
  options: RunOptions,
  paid_work: PaidWork | null,
  { json }: Flags,
): Promise<number> {
  const preview = { ...(await previewPlan(plan, options)), paid_work };
  if (json) printJson(preview);
  else {
    const lines = preview.tasks.map(
      ({ id, action, reason }) => `  ${action.padEnd(7)}  ${oneLine(id)}${reason ? `  (${reason})` : ""}`,
    );
    const heading = `${preview.board} would land on ${preview.branch}, from ${short(preview.base)} (sandbox: ${preview.sandbox})`;
    const notice = preview.unseen_commits > 0 ? [behindHead(preview.ref, preview.unseen_commits)] : [];
    if (preview.paid_work) notice.push(...paidWorkLines(preview.paid_work));
    if (scriptOf(plan.source)) notice.push("Which of these a script asks for, and what else, shows only as it runs.");
    print(heading, lines.join("\n"), ...notice, "Nothing was run.");
  }
  return EXIT.done;
}
