import type { Context } from "../loop/context.ts";
import { redo } from "../loop/supersede.ts";
import { passedChecksOf } from "../store/tasks.ts";
import { land } from "./land.ts";

/**
 * Makes the branch agree with the board. It is wound back past the first landing that no longer stands, and the
 * completed tasks that came after that land again without their agents. The caller holds the landing queue.
 */
export async function rebuild(context: Context, signal: AbortSignal): Promise<void> {
  const { board, progress } = context;
  await rewind(context);
  for (const { id, landing } of [...progress.displaced.values()]) {
    const task = board.get(id);
    const attempt = progress.attempts.get(landing.run);
    if (task?.status !== "completed" || !attempt) continue;
    if (!attempt.refused) await land(context, task, attempt, signal, { isReplay: true });
    if (signal.aborted) return;
    if (attempt.refused)
      await redo(context, id, `its earlier result no longer lands. ${attempt.refused.error.message}`);
  }
}

async function rewind({ board, progress, settings, ledger, tip, host }: Context): Promise<void> {
  const landings = [...progress.landings.values()];
  const kept = landings.findIndex(({ id, landing }) => {
    const task = board.get(id);
    return !task || !passedChecksOf(task, landing, settings);
  });
  const first = landings[kept];
  if (!first) return;
  const dropped = landings.slice(kept).find(({ landing }) => landing.commit)?.landing.commit;
  const wasMerged = dropped ? (await host.repository.distance("HEAD", dropped)) === 0 : false;
  await tip.preserve(progress.tip);
  await ledger.append({ type: "rewound", kept, to: first.landing.parent, wasMerged });
  await tip.publish();
}

/** With nothing on the branch that still stands, there is no reason to build on an old commit. */
export async function catchUpIfEmpty({ board, progress, ledger, tip }: Context, head: string): Promise<void> {
  const stands = [...progress.landings.keys(), ...progress.displaced.keys()].some((id) => board.get(id));
  if (stands || head === progress.base) return;
  if (progress.tip !== progress.base) await tip.preserve(progress.tip);
  await ledger.append({ type: "rebased", base: head });
  await tip.publish();
}
