import { dirname } from "node:path";
import { type Disposition, isAccepted, readDispositions, standingOf, storeAt, trustedKeys } from "@aw/evidence";
import { inTurn } from "../store/in-turn.ts";
import { type BoardTask, nameOf, specOf, subjectOf } from "../store/tasks.ts";
import type { Context } from "./context.ts";

/** Takes up those of these tasks that are open gates: each is decided by its subject's review, or waits for a person. */
export async function announceGates(
  context: Context,
  ids = context.board.list({ status: "pending" }).map(({ id }) => id),
): Promise<void> {
  const { board, ledger } = context;
  const open = (id: string) => {
    const task = board.get(id);
    return task?.status === "pending" && !task.worker ? task : [];
  };
  const passed: string[] = [];
  for (const { id } of ids.flatMap(open).filter(subjectOf)) {
    // A review can arrive just as its subject lands, and both then look at the gate.
    if (await inTurn(board, () => followReview(context, id))) passed.push(id);
  }
  await ledger.append(
    ids.flatMap(open).flatMap((task) => {
      const { work } = specOf(task);
      return work.kind === "gate" && !task.hold ? { type: "waiting", task: nameOf(task), question: work.question } : [];
    }),
  );
  if (passed.length > 0) await announceGates(context, [...new Set(passed.flatMap((id) => board.dependents(id)))]);
}

export async function passGate({ board, ledger }: Context, gate: BoardTask, by: string, note?: string): Promise<void> {
  await ledger.append({ type: "approved", task: nameOf(gate), by, run: null });
  await board.batch((tx) => {
    tx.claim(gate.id, by);
    tx.transition(gate.id, "completed", { actor: "root", note });
  });
}

export async function holdGate({ board, ledger }: Context, gate: BoardTask, by: string, reason = ""): Promise<void> {
  await board.setHold(gate.id, { by, reason });
  await ledger.append({ type: "rejected", task: nameOf(gate), by });
}

/** Returns whether the gate has now passed. A later accept lifts a decline. */
async function followReview(context: Context, id: string): Promise<boolean> {
  const gate = context.board.get(id);
  const standing = gate?.status === "pending" ? standingFor(context, gate) : undefined;
  if (!gate || !standing) return false;
  const { action, reviewer, reason } = standing;
  if (action === "decline" && !gate.hold) await holdGate(context, gate, reviewer.email, reason);
  if (!isAccepted(standing)) return false;
  if (gate.hold) await context.board.setHold(id, null);
  await passGate(context, gate, reviewer.email, reason || undefined);
  return true;
}

/** Only a review of the very run that landed counts, and none does if one of them fails to verify. */
function standingFor({ board, progress, host }: Context, gate: BoardTask): Disposition | undefined {
  const subject = gate.dependsOn.flatMap((id) => board.get(id) ?? []).find((task) => nameOf(task) === subjectOf(gate));
  const landed = subject && (progress.landings.get(subject.id) ?? progress.displaced.get(subject.id));
  const sealed = landed && progress.attempts.get(landed.landing.run)?.sealed;
  if (!sealed) return undefined;
  const store = storeAt(dirname(host.runsDir));
  const about = { run: sealed.run, receipt_sha256: sealed.receipt };
  const { dispositions, fault } = readDispositions(store, about, trustedKeys(store));
  return fault ? undefined : standingOf(dispositions);
}
