import { type Disposition, type Fault, type PublicKey, standingOf } from "@aw/evidence";
import type { Home } from "../store/places.ts";
import { auditorOf, type VerifiedRun, verifyRun } from "./run.ts";

export interface Audit {
  /** Each names a file, a ref or a commit. */
  readonly faults: Fault[];
  readonly receipts: number;
  readonly commits: number;
  /** The tasks whose commits no check stands behind. */
  readonly unchecked: string[];
  /** The disposition that stands, for each run that has one. */
  readonly reviews: (Disposition & { readonly task: string | null })[];
  /** A board is running or was killed, so its own receipt does not yet cover its latest records. */
  readonly unsealed: boolean;
}

export function auditOf(runs: readonly VerifiedRun[]): Audit {
  const reviews = runs.flatMap(({ dispositions, outcome }) => {
    const standing = standingOf(dispositions);
    return standing ? { ...standing, task: outcome?.task ?? null } : [];
  });
  return {
    faults: runs.flatMap(({ faults }) => faults),
    receipts: runs.length,
    commits: 0,
    unchecked: [],
    reviews,
    unsealed: false,
  };
}

/** Checks runs' folders, against `keys` or else those that this machine trusts. */
export async function verifyRuns(
  home: Home & { env: NodeJS.ProcessEnv },
  dirs: readonly string[],
  keys?: readonly PublicKey[],
): Promise<Audit> {
  const auditor = auditorOf(home, keys);
  return auditOf(await Promise.all(dirs.map((dir) => verifyRun(auditor, dir))));
}
