import type { Spend } from "@aw/engine";
import { type BoardStatus, everyTask, spendsOf } from "@aw/engine/status";
import { count } from "./words.ts";

/** What each run on a board was charged. */
export const chargesOn = ({ tasks, lead }: Pick<BoardStatus, "tasks" | "lead">): Spend[] =>
  spendsOf([...everyTask(tasks), ...(lead ? [lead] : [])].flatMap(({ runs }) => runs));

/** In what ways the total of these charges is not exact. */
export function costCaveats(charges: readonly Spend[]): string[] {
  const unknown = charges.filter(({ usd }) => usd === null).length;
  return [
    ...(charges.some(({ estimated }) => estimated) ? ["partly estimated"] : []),
    ...(unknown > 0 && unknown < charges.length ? [`${count(unknown, "run")} did not report`] : []),
  ];
}
