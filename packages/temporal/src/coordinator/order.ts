import type { RunError } from "@aw/evidence";
import { type Host, RunFolder, type RunRequest, runError } from "@aw/runner";
import { steersToResend, toPortable } from "@aw/runner/remote";
import { userOf } from "@aw/worktree";
import { boardRefsOf, runRefOf, writeLetter } from "../protocol.ts";
import { messageOf, persist } from "../trouble.ts";
import type { Link } from "./link.ts";

const PATIENCE_MS = 60_000;

/** Puts a signed order on the remote, with the commits that it needs. Returns its commit, or why it is not there. */
export async function sendOrder(
  link: Link,
  request: RunRequest,
  queue: string,
  signal: AbortSignal,
): Promise<string | RunError> {
  const { host, depot, board } = link;
  const { id: run, base, retryOf } = request;
  const owed = steersToResend(new RunFolder(host.runsDir, run), retryOf);
  const user = userOf(host.repository.settings, host.env);
  const parents = [base.id, ...(await earlierSnapshots(host, retryOf))];
  if (request.files) {
    const files = { tree: request.files, parents: [], message: "aw files\n" };
    parents.push((await depot.repository.objects.writeCommit(files)).id);
  }
  const order = { ...toPortable(request), board, queue, user, owed };
  const commit = await writeLetter(link, { kind: "order", run, parents }, order);

  // Git sends what no ref of the remote has. Without this one, each order would bring the whole history.
  const anchor = { ref: `${boardRefsOf(board)}/base`, to: base.id };
  const push = () =>
    Promise.all([
      depot.push({ ref: runRefOf({ board, run }), to: commit }),
      depot.push(anchor),
      link.noteBase(base.id),
    ]);
  const [shipped] = await persist(push, AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)])).catch((error) => [
    { refused: messageOf(error) },
  ]);
  if (typeof shipped !== "object") return commit;
  return runError("REMOTE_FAILED", `The git remote did not take the task: ${shipped.refused}`, {
    retryable: false,
    suggestion: "The coordinator and the workers must be able to push and delete refs under refs/aw/fleet/.",
  });
}

/** What the task's earlier attempts left: a run may continue from it, and a retry's prompt points to it. */
async function earlierSnapshots({ repository, snapshotRefs, runsDir }: Host, last: string | null): Promise<string[]> {
  const commits: string[] = [];
  for (let run = last; run; run = new RunFolder(runsDir, run).readContract()?.retry_of ?? null) {
    const snapshot = await repository.objects.readCommit(`${snapshotRefs}/${run}`);
    if (snapshot) commits.push(snapshot.id);
  }
  return commits;
}
