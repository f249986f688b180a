import type { TaskSpec } from "../plan/plan.ts";
import type { Spend } from "../store/records.ts";
import { type BoardTask, nameOf, specOf, type Tasks, withDependents } from "../store/tasks.ts";
import { isSame, outdated } from "./plan-changes.ts";
import { costOf, type Result, type ResultOf } from "./result.ts";
import { renamesIn, successorsIn } from "./successor.ts";

/** What a person says of finished work that an edit of the plan has outdated. */
export type OnEdit = "redo" | "keep-completed";

/** Agents' results that an edit of the plan would have them make again. */
export interface PaidWork {
  readonly tasks: { readonly id: string; readonly reason: string }[];
  /** What those results cost, failed attempts included. */
  readonly spend: Spend;
  /** Whether `keep-completed` would spare them all. */
  readonly can_keep: boolean;
  /** Some of them may turn out to stand. A script shows that only as it runs. */
  readonly is_upper_bound?: true;
}

/** A finished task that stands under its new description. */
export interface Kept {
  readonly task: BoardTask;
  readonly spec: TaskSpec;
  readonly reason: string;
}

/** The graph says what a result was built on, its tier who must review it, and a fan-out's list what is left to do. */
const frameOf = ({ work, dependsOn, tier, forEach }: TaskSpec) => [
  work.kind,
  [...new Set(dependsOn)].sort(),
  tier ?? null,
  forEach ?? null,
];

/** The finished tasks that `specs` outdates and that can be kept all the same. */
export function keepable(tasks: Tasks, resultOf: ResultOf, specs: readonly TaskSpec[]): Kept[] {
  const successorOf = successorsIn(specs);
  return [...outdated(tasks.list(), specs)].flatMap(([id, reason]) => {
    const task = tasks.get(id);
    const spec = task && successorOf(task);
    return spec && resultOf(task) && isSame(frameOf(specOf(task)), frameOf(spec)) ? { task, spec, reason } : [];
  });
}

/** As `outdated`, once the tasks in `kept` have their new descriptions. */
export function outdatedBut(kept: readonly Kept[], tasks: Tasks, specs: readonly TaskSpec[]): Map<string, string> {
  const renewed = new Map(kept.map(({ task, spec }) => [task.id, { ...task, payload: spec }]));
  return outdated(
    tasks.list().map((task) => renewed.get(task.id) ?? task),
    specs,
  );
}

/** Null if running `specs` redoes no agent's result, or `onEdit` allows it. A command's work is not paid for. */
export function paidWorkAtStake(
  tasks: Tasks,
  resultOf: ResultOf,
  specs: readonly TaskSpec[],
  onEdit?: OnEdit,
): PaidWork | null {
  if (onEdit === "redo") return null;
  const successorOf = successorsIn(specs);
  const newNameOf = renamesIn(specs, tasks.list());
  function redone(kept: readonly Kept[]): Stake[] {
    const reasons = outdatedBut(kept, tasks, specs);
    return [...withDependents(tasks, reasons.keys())].flatMap((id) => {
      const task = tasks.get(id);
      const result = task?.worker && specOf(task).work.kind === "agent" && resultOf(task);
      if (!result) return [];
      if (successorOf(task)) return { task, result, reason: reasons.get(id) ?? "a dependency is redone" };
      const name = newNameOf(task);
      return name === undefined ? [] : { task, result, reason: `it was renamed to ${name}` };
    });
  }
  const all = redone([]);
  const unspared = all.length > 0 ? redone(keepable(tasks, resultOf, specs)) : [];
  const atStake = onEdit ? unspared : all;
  return atStake.length === 0 ? null : { ...priced(atStake), can_keep: unspared.length === 0 };
}

/** A task whose result would be made again, and why. */
export interface Stake {
  readonly task: BoardTask;
  readonly result: Result;
  readonly reason: string;
}

export const priced = (stakes: readonly Stake[]): Pick<PaidWork, "tasks" | "spend"> => ({
  tasks: stakes.map(({ task, reason }) => ({ id: nameOf(task), reason })),
  spend: costOf(stakes.map(({ result }) => result)),
});
