import type { RecordOf } from "./records.ts";

/** A team's board, and what it has reported. */
export interface Delegation extends RecordOf<"delegated"> {
  readonly leads: string[];
  readonly returns: RecordOf<"returned">[];
}

/** The receipt under which a team's board must stay, now that its work has been taken or awaits a verdict. */
export function deliveredReceipt({ returns }: Delegation, task: { status: string; workerFailed: boolean } | undefined) {
  const isDelivered = task?.status === "completed" || (task?.status === "verifying" && !task.workerFailed);
  return (isDelivered && returns.at(-1)?.receipt) || undefined;
}
