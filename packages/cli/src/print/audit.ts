import type { Audit } from "@aw/engine/verify";
import type { Disposition, Fault } from "@aw/evidence";
import { oneLine, paint } from "./terminal.ts";
import { count } from "./words.ts";

export const DISPOSITIONS: Record<Disposition["action"], string> = {
  note: "noted",
  accept: "accepted",
  decline: "declined",
  "force-accept": "accepted BY FORCE",
};

export const UNSEALED = "The board has not come to rest, so its own receipt does not cover its latest records.";

/** Who said what of a run. */
export function dispositionText({ action, reviewer, ssh, overrode, reason }: Disposition): string {
  const although = overrode.length > 0 ? `, although ${overrode.join("; ")}` : "";
  return oneLine(
    `${DISPOSITIONS[action]} by ${reviewer.email}${ssh ? ` (SSH key ${ssh.key})` : ""}${although}${reason && `: ${reason}`}`,
  );
}

export function faultLines(faults: readonly Fault[]): string[] {
  const isUntrusted = faults.some(({ problem }) => problem.endsWith("from a trusted key"));
  return [
    ...faults.map(({ file, problem }) => oneLine(`${file} ${problem}`)),
    ...(isUntrusted
      ? ['If another machine signed this, run "aw key" there, and give what it prints to "aw verify --key".']
      : []),
    `${paint("red", "Not verified")}: ${count(faults.length, "fault")}.`,
  ];
}

export function auditLines({ faults, receipts, commits, unchecked, reviews, unsealed }: Audit): string[] {
  if (faults.length > 0) return faultLines(faults);
  return [
    `${paint("green", "Verified")}: ${count(receipts, "receipt")}${commits > 0 ? ` and ${count(commits, "commit")}` : ""}.`,
    ...(unchecked.length > 0 ? [`Unchecked, having no checks: ${oneLine(unchecked.join(", "))}`] : []),
    ...reviews.map((review) => `${oneLine(review.task ?? review.run)} was ${dispositionText(review)}`),
    ...(unsealed ? [UNSEALED] : []),
  ];
}
