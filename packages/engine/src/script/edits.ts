import { type PaidWork, priced } from "../decide/paid-work.ts";
import { resultsOn } from "../loop/results.ts";
import type { RunOptions } from "../run/run-plan.ts";
import { specOf } from "../store/tasks.ts";
import { type ScriptPlan, workflowOf } from "./plan.ts";
import { isEdited } from "./up-to-date.ts";

/**
 * The finished leaves that an edit of a script, or of its `args`, may have agents do again. Null if the script asks for
 * all of them before it needs a new answer, if it needs none, or if `options` allows it.
 */
export async function paidLeavesOf(
  given: ScriptPlan,
  { fresh, onEdit, runner }: Pick<RunOptions, "fresh" | "onEdit" | "runner">,
): Promise<PaidWork | null> {
  const { reading, config } = given;
  if (!reading || fresh || onEdit === "redo" || !isEdited(given, reading)) return null;
  const { rehearse } = await import("./rehearse.ts");
  const { newCalls, needsAnswer, unasked } = await rehearse(workflowOf(given), reading);
  if (!needsAnswer) return null;
  const resultOf = await resultsOn({ ...reading, config, runner }, reading.progress);
  const labels = new Set(newCalls.flatMap(({ label }) => label ?? []));
  const earlier = newCalls.length > 0 ? "a new one" : "an unfinished one";
  const stakes = unasked.flatMap((task) => {
    const result = resultOf(task);
    const isReplaced = labels.has(specOf(task).leaf?.label ?? "");
    return result
      ? { task, result, reason: isReplaced ? "its call changed" : `its call changed, or follows ${earlier}` }
      : [];
  });
  return stakes.length === 0 ? null : { ...priced(stakes), can_keep: false, is_upper_bound: true };
}
