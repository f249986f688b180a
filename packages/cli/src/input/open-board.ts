import { type OpenBoard, planOfOpenBoard } from "@aw/engine";
import type { Flags } from "../define.ts";
import { projectHere } from "../process/here.ts";
import { type BudgetFlags, budgetFrom } from "./budget.ts";
import { configFrom } from "./plan.ts";

/** The options of each command that runs an open board. */
export interface OpenBoardFlags extends Flags, BudgetFlags {
  readonly settings?: string;
  readonly check?: string[];
  readonly namedCheck?: string[];
  readonly concurrency?: number;
  readonly worker?: string[];
}

export async function openBoardFrom(given: Pick<OpenBoard, "name" | "args" | "lead">, flags: OpenBoardFlags) {
  const project = await projectHere();
  const { settings: settingsFile, check: checks, concurrency } = flags;
  const board = { ...given, settingsFile, checks, concurrency, workers: flags.worker, budget: budgetFrom(flags) };
  return { project, ...planOfOpenBoard(board, project, configFrom(flags)) };
}
