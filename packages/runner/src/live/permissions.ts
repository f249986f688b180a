import { readJournal } from "@aw/journal";
import { amend, type Stamp, stamp } from "./files.ts";
import { whileOpen } from "./gate.ts";
import { placesOf } from "./places.ts";
import { RefusedError } from "./refusal.ts";

/** One line of a run's `permissions.jsonl`. A request that waits has a second line once it is settled. */
export interface Permission extends Stamp {
  readonly request: string;
  readonly tool: string;
  readonly summary: string;
  /** The tool's whole input, with keys masked. */
  readonly input: unknown;
  /** `withdrawn`: the agent's turn or run ended first. */
  readonly decision: "pending" | "allow" | "deny" | "withdrawn";
  /** A person, or `contract`. Null unless it was allowed or denied. */
  readonly by: string | null;
  readonly note?: string;
}

type Verdict = Pick<Permission, "decision" | "by" | "note">;

export const settled = (request: Permission, verdict: Verdict): Permission => ({
  ...request,
  ...stamp("permission"),
  ...verdict,
});

export const undecided = (records: readonly Permission[]): Permission[] =>
  [...new Map(records.map((record) => [record.request, record])).values()].filter(
    ({ decision }) => decision === "pending",
  );

/** The requests that the run is waiting on. */
export const waitingPermissions = (dir: string) => undecided(readJournal<Permission>(placesOf(dir).permissions));

/**
 * Records a person's decision, for the run's owner to pass on. `request` is the start of an id, and may be left out
 * when only one waits.
 *
 * @throws {RefusedError} unless that names exactly one waiting request.
 */
export async function decidePermission(
  dir: string,
  request: string | undefined,
  verdict: { decision: "allow" | "deny"; by: string; note?: string },
): Promise<Permission> {
  const decide = (records: readonly Permission[]) => {
    const named = undecided(records).filter((record) => record.request.startsWith(request ?? ""));
    if (named.length <= 1) return named.map((record) => settled(record, verdict));
    throw new RefusedError(`Several requests wait. Name one: ${named.map(({ request }) => request).join(", ")}`);
  };
  const [decided] = (await whileOpen(dir, () => amend(placesOf(dir).permissions, decide))) ?? [];
  if (decided) return decided;
  const which = request === undefined ? "No request" : `No request "${request}"`;
  throw new RefusedError(`${which} is waiting in that run. "aw permission list" shows those that are.`);
}
