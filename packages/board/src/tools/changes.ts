import * as z from "zod";
import { BoardError, notFound } from "../errors.ts";
import type { Status } from "../task.ts";
import type { BoardTransaction } from "../transaction.ts";
import { defineTool, sweep, type TaskTool, type ToolContext, taskId } from "./tool.ts";
import { idList, summary } from "./wording.ts";

export function updateTool<P>(context: ToolContext<P>): TaskTool {
  return defineTool({
    name: "wf_task_update",
    description: `Edit a task, add a note, move a self-task, or delete a task. All of one call happens, or none of it.

Take a self-task from pending to running when you begin, and to completed when you finish. The host moves worker \
tasks; judge their results with wf_task_verify. A completed task accepts only a note.`,
    input: z.strictObject({
      task_id: taskId,
      subject: z.string().optional().describe("A new title."),
      description: z.string().optional().describe("A new brief, which replaces the old one for later attempts."),
      active_form: z.string().optional().describe("New text to show while the task runs."),
      status: z
        .enum(["pending", "running", "completed", "deleted"])
        .optional()
        .describe(
          "pending on a blocked task lets it start without its dependencies. deleted removes a task that is not " +
            "running and that nothing depends on.",
        ),
      note: z.string().optional().describe("Why. It is kept in the task's comments."),
    }),
    async run({ task_id: id, subject, description, active_form: activeForm, status, note }) {
      if (!note && [subject, description, activeForm, status].every((value) => value === undefined)) {
        throw new BoardError("INVALID_INPUT", "There is nothing to change. Give a field, a status or a note.", id);
      }
      const outcome = await context.board.batch((tx) => {
        const edited = tx.update(id, { subject, description, activeForm });
        if (status && status !== "deleted") return `Updated ${moved(tx, id, status, note)}`;
        if (note) tx.note(id, { by: "root", note });
        return status ? `Deleted #${tx.delete(id).id}` : `Updated ${summary(tx, edited)}`;
      });
      return outcome + (status && status !== "running" ? await sweep(context) : "");
    },
  });
}

export function verifyTool<P>(context: ToolContext<P>): TaskTool {
  return defineTool({
    name: "wf_task_verify",
    description: `Give your verdict on a task that is verifying. Read its result with wf_task_get first.

Approving accepts the work, and its dependents can start once it is completed. Rejecting puts the task back in the \
queue for a new attempt, which is given your note: say what was wrong and what to do instead.`,
    input: z.strictObject({
      task_id: taskId,
      approve: z.boolean().describe("true accepts the result; false asks for another attempt."),
      note: z.string().optional().describe("Your reasons. With a rejection, the instructions for the next attempt."),
    }),
    async run({ task_id: id, approve, note }) {
      const outcome = await context.board.batch((tx) => {
        const task = tx.get(id);
        if (!task) throw notFound(id);
        if (task.status !== "verifying") {
          const message = `Task ${id} is ${task.status}. Only a verifying task has a result to judge.`;
          throw new BoardError("ILLEGAL_TRANSITION", message, id);
        }
        return approve ? `Approved ${moved(tx, id, "completed", note)}` : `Rejected ${moved(tx, id, "pending", note)}`;
      });
      return outcome + (await sweep(context));
    },
  });
}

function moved<P>(tx: BoardTransaction<P>, id: string, to: Status, note: string | undefined): string {
  const isBlocked = (dependent: string) => tx.get(dependent)?.status === "blocked";
  const waiting = tx.dependents(id).filter(isBlocked);
  const task = tx.transition(id, to, { actor: "root", note });
  const freed = waiting.filter((dependent) => !isBlocked(dependent));
  return summary(tx, task) + (freed.length > 0 ? `\nUnblocked ${idList(freed)}` : "");
}
