import { createHash } from "node:crypto";
import { readJournal } from "@aw/journal";
import { amend, type Stamp, stamp } from "./files.ts";
import { placesOf } from "./places.ts";

/** `high` means that a person is needed. */
const SEVERITIES = {
  permission_wait: "high",
  permission_denied: "low",
  process_alive_no_progress: "high",
  repeated_tool_failure: "high",
  process_missing: "high",
  resource_pressure: "high",
  terminal_unavailable: "medium",
  terminal_capture_unavailable: "low",
  output_capture_exhausted: "medium",
  command_not_found: "medium",
  not_executable: "medium",
  authentication: "medium",
  rate_limit: "medium",
  network: "medium",
  timeout: "medium",
  budget: "medium",
  interrupted: "low",
  unclassified: "medium",
} as const;

/** Something that was noticed. Findings of one kind and `about` the same thing are one incident. */
export interface Finding {
  readonly kind: keyof typeof SEVERITIES;
  readonly about?: string;
  readonly summary: string;
}

/** One line of a run's `incidents.jsonl`. */
export interface Incident extends Stamp, Omit<Finding, "about"> {
  readonly severity: "low" | "medium" | "high";
  readonly fingerprint: string;
}

/** One line of a run's `remediation.jsonl`. */
export interface Remediation extends Stamp {
  readonly rule: "repair" | "probe" | "interrupt" | "finalise" | "restart";
  /** How many times the rule has now been applied. */
  readonly attempt: number;
  readonly summary: string;
}

export const readIncidents = (dir: string) => readJournal<Incident>(placesOf(dir).incidents);

export const readRemediations = (dir: string) => readJournal<Remediation>(placesOf(dir).remediation);

/** Under the gate: journals the findings that are new, and returns them. */
export async function recordIncidents(dir: string, findings: readonly Finding[]): Promise<Incident[]> {
  if (findings.length === 0) return [];
  return await amend<Incident>(placesOf(dir).incidents, (earlier) => {
    const known = new Set(earlier.map(({ fingerprint }) => fingerprint));
    return findings.flatMap(({ kind, about = "", summary }) => {
      const fingerprint = createHash("sha256").update(`${kind}\0${about}`).digest("hex").slice(0, 16);
      if (known.has(fingerprint)) return [];
      known.add(fingerprint);
      return { ...stamp("incident"), kind, severity: SEVERITIES[kind], fingerprint, summary };
    });
  });
}

/** Under the gate: journals that a rule is about to be applied. */
export function recordRemediation(dir: string, rule: Remediation["rule"], summary: string): Promise<Remediation[]> {
  return amend<Remediation>(placesOf(dir).remediation, (earlier) => [
    { ...stamp("remediation"), rule, attempt: earlier.filter((other) => other.rule === rule).length + 1, summary },
  ]);
}
