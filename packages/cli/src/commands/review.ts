import { type Review, reviewRun } from "@aw/engine/review";
import { decidesGate, homeOf, InputError } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { dispositionText, faultLines } from "../print/audit.ts";
import { printOutcome, unverified } from "../print/outcome.ts";
import { print } from "../print/terminal.ts";
import { short } from "../print/words.ts";
import { evidenceCalled } from "../targets/named-evidence.ts";

interface ReviewFlags extends Flags, Pick<Review, "revision" | "sshKey"> {
  readonly note?: string;
  readonly board?: string;
  readonly force?: boolean;
}

export const note = (name: string, flags: ReviewFlags) => record("note", name, flags);

export const accept = (name: string, flags: ReviewFlags) =>
  record(flags.force ? "force-accept" : "accept", name, flags);

export const decline = (name: string, flags: ReviewFlags) => record("decline", name, flags);

async function record(
  action: Review["action"],
  name: string,
  { json, board, note: reason, revision, sshKey }: ReviewFlags,
): Promise<number> {
  const evidence = await evidenceCalled(name, board, "task");
  const dir = "dirs" in evidence && evidence.dirs.at(-1);
  if (!dir)
    throw new InputError(
      "INVALID_ARGUMENT",
      `"${name}" is a board, and a review is of one run. Name one of its tasks.`,
    );
  const desk = { ...homeOf(process.env), cwd: process.cwd(), env: process.env };
  const reviewed = await reviewRun(desk, { dir, landed: evidence.landed, action, reason, revision, sshKey });

  const ok = "disposition" in reviewed;
  if (json) printOutcome(reviewed, ok ? undefined : unverified(reviewed.faults));
  else if (!ok) print(...faultLines(reviewed.faults), "Nothing was recorded.");
  else {
    const { run, revision } = reviewed.disposition;
    print(
      `The run ${run}${revision ? `, commit ${short(revision)},` : ""} was ${dispositionText(reviewed.disposition)}`,
    );
  }
  if (ok && action !== "note" && evidence.task && decidesGate(evidence.task)) {
    const { tellOfReview } = await import("../boards/request.ts");
    await tellOfReview(evidence.task, { json });
  }
  return ok ? EXIT.done : EXIT.failed;
}
