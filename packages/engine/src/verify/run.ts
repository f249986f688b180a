import { basename, dirname, join, resolve } from "node:path";
import {
  type Contract,
  contractSchema,
  type Disposition,
  type Fault,
  type Outcome,
  outcomeSchema,
  type PublicKey,
  parseRecord,
  RECEIPT_FILE,
  readDispositions,
  reviewFileOf,
  type Statement,
  type Store,
  sshSignerOf,
  storeAt,
  trustedKeys,
  verify,
} from "@aw/evidence";
import type { Home } from "../store/places.ts";

/** Where evidence is, and whom to believe. */
export interface Auditor {
  readonly store: Store;
  readonly trusted: readonly PublicKey[];
  /** For ssh-keygen. */
  readonly env: NodeJS.ProcessEnv;
}

/** Believes `keys` alone, or with none given this machine's own and those that it trusts. */
export function auditorOf({ stateDir, env }: Home & Pick<Auditor, "env">, keys?: readonly PublicKey[]): Auditor {
  const store = storeAt(stateDir);
  return { store, trusted: keys ?? trustedKeys(store), env };
}

/** A run as far as it holds. Nothing here but `faults` comes from a byte that was not checked. */
export interface VerifiedRun {
  readonly id: string;
  readonly dir: string;
  readonly faults: Fault[];
  readonly sha256?: string;
  readonly statement?: Statement;
  readonly contract?: Contract;
  readonly outcome?: Outcome;
  readonly dispositions: readonly Disposition[];
}

/** Checks a run's folder and what people have said of it. `expected` is the digest that its board recorded. */
export async function verifyRun(auditor: Auditor, dir: string, expected?: string): Promise<VerifiedRun> {
  const { store, trusted, env } = auditor;
  const { kept, sha256, statement, ...found } = await verify(dir, trusted, { keep: ["contract.json", "outcome.json"] });
  const faults = found.faults.map(({ file, problem }) => ({ file: join(dir, file), problem }));
  const id = typeof statement?.predicate.id === "string" ? statement.predicate.id : basename(dir);
  if (!sha256) return { id, dir, faults, dispositions: [] };

  const receipt = join(dir, RECEIPT_FILE);
  if (expected && sha256 !== expected)
    faults.push({ file: receipt, problem: "is not the receipt that the board recorded" });
  // A copy that is kept elsewhere may have any name.
  else if (resolve(dirname(dir)) === resolve(store.runs) && id !== basename(dir)) {
    faults.push({ file: receipt, problem: `belongs to the run ${id}` });
  }

  const { dispositions, fault } = readDispositions(store, { run: id, receipt_sha256: sha256 }, trusted);
  if (fault) faults.push(fault);
  for (const { ssh, ...rest } of dispositions) {
    const signer = ssh && sshSignerOf(rest, ssh.signature, env);
    if (!ssh || signer === ssh.key) continue;
    const cause = typeof signer === "string" ? `it is by ${signer}` : signer?.problem;
    faults.push({ file: reviewFileOf(store, id), problem: `has an SSH signature that does not hold: ${cause}` });
  }
  const text = (name: string) => kept.get(name)?.toString() ?? "null";
  const contract = parseRecord(contractSchema, text("contract.json"));
  return {
    id,
    dir,
    faults,
    sha256,
    statement,
    contract,
    outcome: parseRecord(outcomeSchema, text("outcome.json")),
    dispositions,
  };
}
