import { type Check, type CheckResult, commandOf, commandText } from "@aw/evidence";
import { type Conditions, newId, RunFolder, recheck } from "@aw/runner";
import { requireCommit } from "../landing/tip.ts";
import { type Context, conditionsOf } from "../loop/context.ts";
import { DEFAULT_TIMEOUT_MS, type TaskSpec } from "../plan/plan.ts";
import { type EntryOf, toFailure } from "../store/records.ts";
import type { Purpose } from "../store/suites.ts";

/** The checks among these that failed and then passed. */
export const flakyOf = (checks: readonly CheckResult[]): string[] =>
  checks.flatMap(({ flaky, command }) => (flaky ? commandText(command) : []));

/** Stands for a task where checks run apart from any. */
const noTask = (name: string): TaskSpec => ({
  name,
  work: { kind: "self" },
  dependsOn: [],
  scope: [],
  checks: [],
  env: {},
  changes: "none",
  verify: "checks",
  retries: 0,
  timeoutMs: DEFAULT_TIMEOUT_MS,
});

/** What a sealed folder's failing process printed last. */
export const outputOf = ({ host }: Context, folder: string): string =>
  new RunFolder(host.runsDir, folder).readOutcome().error?.output ?? "";

/** Runs checks on a commit and seals their output. They are told what differs from `since`. Undefined if interrupted. */
export async function inspect(
  context: Context,
  { purpose, commit: id, since, checks }: { purpose: Purpose; commit: string; since: string; checks: readonly Check[] },
  signal: AbortSignal,
): Promise<EntryOf<"inspected"> | undefined> {
  const { ledger, host } = context;
  const [commit, earlier] = await Promise.all([
    requireCommit(host.repository, id),
    requireCommit(host.repository, since),
  ]);
  const inspection = newId();
  await ledger.append({ type: "inspecting", inspection, purpose, commit: id });
  const conditions: Conditions = { ...conditionsOf(context, noTask(`(${purpose} checks)`), 1), checks };
  const request = { ...conditions, id: inspection, run: inspection, commit, since: earlier.tree };
  const { outcome, receiptSha256: receipt } = await recheck(request, host, signal);
  if (outcome.verdict === "interrupted") return undefined;
  const result: EntryOf<"inspected"> = {
    type: "inspected",
    inspection,
    purpose,
    commit: id,
    tree: commit.tree,
    receipt,
    checks: checks.map(commandOf),
    error: outcome.error && toFailure(outcome.error),
    flaky: flakyOf(outcome.checks),
  };
  await ledger.append(result);
  return result;
}
