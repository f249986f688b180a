import type { Outcome } from "@aw/evidence";
import { runError } from "@aw/runner";
import * as z from "zod";
import { capped } from "../decide/brief.ts";
import type { Attempt } from "../store/attempt.ts";
import { type Entry, toFailure } from "../store/records.ts";

const FINDINGS_CAP = 8000;
/** A reviewer that fails is asked once more. */
const REVIEW_ATTEMPTS = 2;

const REVIEW_CURE = "Mend or change the reviewer, and run the plan again. The work is kept, and only reviewed anew.";

const verdictSchema = z.object({ verdict: z.enum(["approve", "reject"]), findings: z.array(z.string()) });

export const verdictJsonSchema = () => z.toJSONSchema(verdictSchema, { target: "draft-7" });

/** What a reviewer's sealed run means for the attempt that it read. Nothing, if it is to be asked again. */
export function reviewEntries(subject: Attempt, { run, work, error, verdict }: Outcome, waived: boolean): Entry[] {
  const about = { task: subject.task, run: subject.run };
  const refusal = (...failure: Parameters<typeof runError>): Entry[] => [
    { type: "refused", ...about, error: toFailure(runError(...failure)), recheck: null },
  ];
  const said = verdict === "passed" ? verdictSchema.safeParse(work?.result).data : undefined;
  if (said?.verdict === "approve") return [{ type: "reviewed", ...about, review: run }];
  if (said) {
    const findings = said.findings.map((finding) => `\n- ${finding}`).join("");
    return refusal("REVIEW_REJECTED", `The reviewer sent it back.${capped(findings, FINDINGS_CAP)}`);
  }
  if (waived || (verdict === "interrupted" && !error)) return [];
  const failed = subject.reviewRuns.filter(({ sealed }) => sealed?.error && !sealed.waived).length + 1;
  if (error?.retryable !== false && failed < REVIEW_ATTEMPTS) return [];
  const message = `The reviewer gave no verdict. ${error?.message ?? ""}`.trim();
  return refusal("REVIEW_FAILED", message, { retryable: false, suggestion: REVIEW_CURE, output: error?.output ?? "" });
}
