import type { Board } from "../board.ts";
import { BoardError } from "../errors.ts";
import type { Task } from "../task.ts";
import { damaged, replayEvva } from "./log.ts";

/**
 * Loads the text of an evva workflow log into a board that has never had a task, as one write, and returns the
 * listing. Ids, times and comments are kept. Dependents that a cut in the log left blocked are unblocked.
 * `hostCompletes` sets that flag on every worker task.
 *
 * @throws {BoardError} `INVALID_LOG` with the line, or `BOARD_NOT_EMPTY`.
 */
export async function importEvva<P>(board: Board<P>, log: string, { hostCompletes = false } = {}): Promise<Task<P>[]> {
  const tasks = replayEvva(log);
  return board.batch((tx) => {
    if (!tx.isUnused) {
      throw new BoardError(
        "BOARD_NOT_EMPTY",
        "An import keeps its ids, and this board has used some. Import into a new board.",
      );
    }
    for (const { task, line, isDeleted } of tasks) {
      const missing = isDeleted ? undefined : task.depends_on?.find((id) => !tx.get(id));
      if (missing) throw damaged(line, `makes task ${task.id} depend on ${missing}, which is not an earlier task.`);
      if (!isDeleted) tx.adopt(hostCompletes && task.worker ? { ...task, host_completes: true } : task);
      // A deleted task passes through, so that its id is never given out again.
      else tx.delete(tx.adopt({ ...task, status: "pending", depends_on: undefined }).id);
    }
    for (const { id } of tx.list({ status: "completed" })) tx.unblockDependents(id);
    return tx.list();
  });
}
