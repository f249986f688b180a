import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import {
  type Disposition,
  extendChain,
  type Fault,
  isAccepted,
  loadSigningKey,
  noteChange,
  obstaclesToAccepting,
  type Person,
  readDispositions,
  reviewFileOf,
  signWithSsh,
  standingOf,
} from "@aw/evidence";
import { commitIdIn, userIn } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import type { Home } from "../store/places.ts";
import { auditorOf, type VerifiedRun, verifyRun } from "../verify/run.ts";
import { requirePerson } from "./person.ts";

/** What a person says of a run. */
export interface Review {
  /** The run's folder. */
  readonly dir: string;
  /** Its commit on the branch, if it has landed. */
  readonly landed?: string | null;
  readonly action: Disposition["action"];
  readonly reason?: string;
  /** The commit that they read: the start of its id, or any name that git has for it. */
  readonly revision?: string;
  /** In place of git's SSH signing key. */
  readonly sshKey?: string;
}

/** Nothing is recorded about a run that does not verify. */
export type Reviewed = { readonly disposition: Disposition } | { readonly faults: Fault[] };

type Desk = Home & { readonly cwd: string; readonly env: NodeJS.ProcessEnv };

const refused = (message: string) => new InputError("REFUSED", message);

/** Verifies a run, and adds a signed disposition by whoever git takes the user in `cwd` to be. */
export async function reviewRun(desk: Desk, review: Review): Promise<Reviewed> {
  const { action, dir, reason = "" } = review;
  requirePerson(desk.env, "A review");
  if (action !== "accept" && reason.trim() === "") throw new InputError("INVALID_ARGUMENT", 'Say why, with -m "…".');
  if (!existsSync(join(dir, "receipt.json")))
    throw refused(`The run ${basename(dir)} has no receipt yet. Wait for it to end.`);
  const reviewer = await reviewerAt(desk, review);
  const key = await loadSigningKey(auditorOf(desk).store.signingKey);
  const auditor = auditorOf(desk);
  const { store, trusted } = auditor;
  const run = await verifyRun(auditor, dir);
  if (run.faults.length > 0 || !run.sha256) return { faults: run.faults };

  const overrode = obstaclesFor(run, review, reviewer);
  const unsigned: Omit<Disposition, "ssh"> = {
    schema: "aw/disposition/v1",
    run: run.id,
    receipt_sha256: run.sha256,
    revision: await revisionOf(run, review, desk),
    at: new Date().toISOString(),
    action,
    reason,
    overrode,
    reviewer,
  };
  const ssh = reviewer.signing_key === null ? null : signWithSsh(unsigned, reviewer.signing_key, desk.env);
  if (ssh && "problem" in ssh) throw refused(`The SSH key ${reviewer.signing_key} could not sign: ${ssh.problem}`);
  const disposition = { ...unsigned, ssh };

  await extendChain(reviewFileOf(store, run.id), key, () => {
    const standing = standingOf(readDispositions(store, disposition, trusted).dispositions);
    if (action === "note" || !isAccepted(standing)) return disposition;
    throw refused(
      `${standing?.reviewer.email} accepted the run ${run.id}, and that is final. A note can still be added.`,
    );
  });
  noteChange(store, { kind: "run", id: run.id });
  return { disposition };
}

async function reviewerAt({ cwd, env }: Desk, { sshKey }: Review): Promise<Person> {
  const user = await userIn(cwd, env);
  if (user) return { ...user, signing_key: sshKey ?? user.signing_key };
  throw refused("A review needs your git identity. Set it with: git config --global user.email YOUR_ADDRESS");
}

/** What a forced accept overrides. Throws if there is any such thing and the accept is not forced. */
function obstaclesFor({ id, contract, outcome }: VerifiedRun, { action }: Review, reviewer: Person): string[] {
  if (!contract || !outcome) throw refused(`${id} has no contract, so it is not a run that can be reviewed.`);
  if (action === "note" || action === "decline") return [];
  const obstacles = obstaclesToAccepting(contract, outcome, reviewer);
  if (action === "force-accept" || obstacles.length === 0) return obstacles;
  const cure = 'To accept it all the same, marked as forced, add: --force -m "why"';
  throw refused(`You cannot accept the run ${id}: ${obstacles.join("; ")}. ${cure}`);
}

async function revisionOf({ id, outcome }: VerifiedRun, { landed, revision }: Review, { cwd, env }: Desk) {
  const commits = [landed, outcome?.snapshot?.commit].flatMap((commit) => commit ?? []);
  if (revision === undefined) return commits[0] ?? null;
  const start = (await commitIdIn(cwd, env, revision)) ?? revision.toLowerCase();
  const read = commits.find((commit) => start.length >= 4 && commit.startsWith(start));
  if (read) return read;
  throw refused(`The run ${id} made ${commits[0] ?? "no commit"}, not ${revision}. Read it with "aw diff" first.`);
}
