import { isSame } from "../decide/plan-changes.ts";
import { InputError } from "../input/error.ts";
import type { Company } from "../loop/drive.ts";
import { PaidWorkError } from "../loop/edits.ts";
import { type Ending, type RunOptions, runBoard } from "../run/run-plan.ts";
import { paidLeavesOf } from "./edits.ts";
import type { Execution } from "./execution.ts";
import { Leaves } from "./leaves.ts";
import { type ScriptPlan, workflowOf } from "./plan.ts";

/**
 * Runs a script, or continues its board: finished calls are replayed, and the rest run. How the script ended, and its
 * result, are in the board's status.
 */
export async function runScript(given: ScriptPlan, options: Omit<RunOptions, "config">): Promise<Ending> {
  if (options.only) {
    const cure = 'Try --limit, or "aw retry" for one leaf.';
    throw new InputError(
      "INVALID_ARGUMENT",
      `--only needs a plan: a script's tasks are known only as it runs. ${cure}`,
    );
  }
  const paidWork = await paidLeavesOf(given, options);
  if (paidWork) throw new PaidWorkError(paidWork);
  // QuickJS comes with it.
  const executions = await import("./execution.ts");
  const workflow = workflowOf(given);
  let leaves: Leaves | undefined;
  let execution: Execution | undefined;

  const company: Company = {
    admits: (task) => leaves?.admits(task) ?? false,
    async companion(control, signal) {
      const { ledger, progress } = control.context;
      leaves = new Leaves(control.context, signal);
      do {
        execution = new executions.Execution(workflow, control, leaves, signal);
        const ending = await execution.run();
        if (ending && !isSame(ending, progress.script.ending)) await ledger.append({ type: "script-ended", ending });
      } while (execution.isOutdated && !signal.aborted);
    },
  };
  const ending = await runBoard(given.plan, { ...options, config: given.config }, company);
  // The final checks, or a person, sent a leaf back after the script had ended.
  const isDueAgain = ending === "settled" && execution?.isOutdated;
  return isDueAgain ? runScript(given, { ...options, fresh: false, onEdit: "redo" }) : ending;
}
