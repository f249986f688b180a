import { Board, STATUSES } from "@aw/board";
import { expect, test } from "vitest";
import { root, system, work, worker } from "./boards.ts";
import { permits } from "./model.ts";

const kinds = [
  {},
  ...["leader", "auto", "checks"].flatMap((verify) =>
    [false, true].map((hostCompletes) => ({ worker, verify, hostCompletes })),
  ),
];

/** Every state that a task of this kind can be in. */
function statesOf(kind) {
  const reports = [false, true].flatMap((failed) =>
    [undefined, "passed", "failed"].map((checks) => ({ status: "verifying", failed, checks })),
  );
  const approved = reports.filter(({ failed }) => !failed).map((report) => ({ ...report, approved: true }));
  return [
    ...["blocked", "pending", "running", "completed"].map((status) => ({ status })),
    ...(kind.worker ? reports : [{ status: "verifying" }]),
    ...(kind.hostCompletes ? approved : []),
  ];
}

function reach(board, kind, { status, failed = false, checks, approved }) {
  return board.batch((tx) => {
    const dependsOn = status === "blocked" ? [tx.create({ subject: "First" }).id] : [];
    const { id } = tx.create({ subject: "Task", dependsOn, ...kind });
    const hasReached = (stage) => STATUSES.indexOf(status) >= STATUSES.indexOf(stage);
    if (hasReached("running")) tx.transition(id, "running", kind.worker ? system : root);
    if (hasReached("verifying") && kind.worker) tx.completeWork(id, { attempt: 1, result: "", failed, checks });
    if (hasReached("verifying") && !kind.worker) tx.transition(id, "verifying", root);
    if (hasReached("completed") || approved) tx.transition(id, "completed", root);
    if (hasReached("completed") && kind.hostCompletes) tx.transition(id, "completed", system);
    return tx.get(id);
  });
}

test.for(kinds)("every state, target and actor follows the matrix for %j", async (kind) => {
  const board = Board.memory();
  for (const state of statesOf(kind)) {
    for (const to of STATUSES) {
      for (const actor of ["root", "system"]) {
        const task = await reach(board, kind, state);
        expect(task.status).toBe(state.status);
        const outcome = await board.transition(task.id, to, { actor }).catch((error) => error);
        const label = `${JSON.stringify(state)} to ${to} by ${actor}`;
        if (permits(task, to, actor)) {
          const isApproval = to === "completed" && actor === "root" && kind.hostCompletes;
          expect(outcome.status, label).toBe(isApproval ? "verifying" : to);
        } else {
          expect(outcome.code, label).toBe("ILLEGAL_TRANSITION");
          expect(board.get(task.id)).toBe(task);
        }
      }
    }
  }
});

test("a failed worker is never auto-completed, and the refusal says what is allowed", async () => {
  const board = Board.memory();
  const { id } = await board.create({ subject: "A", worker, verify: "auto" });
  await work(board, id, { failed: true });
  expect(await board.completeVerified()).toEqual([]);
  await expect(board.transition(id, "completed", system)).rejects.toThrow(
    "Task 1 cannot go from verifying to completed: its worker failed. As system you can move it to pending.",
  );
});

test("an approval covers one attempt of a task that the host completes", async () => {
  const board = Board.memory();
  const { id } = await board.create({ subject: "A", worker, hostCompletes: true });
  await work(board, id);
  expect(await board.transition(id, "completed", root)).toMatchObject({ status: "verifying", approvedAttempt: 1 });
  expect(await board.markFailed(id, { attempt: 1, note: "conflict" })).toMatchObject({
    workerFailed: true,
    approvedAttempt: null,
    comments: [{ by: "system", note: "conflict" }],
  });

  await board.transition(id, "pending", system);
  await work(board, id);
  await expect(board.transition(id, "completed", system)).rejects.toThrow("needs the lead's verdict");
  await expect(board.transition(id, "completed", { ...root, attempt: 1 })).rejects.toMatchObject({
    code: "STALE_ATTEMPT",
  });
  await board.transition(id, "completed", { ...root, attempt: 2 });
  expect((await board.transition(id, "completed", system)).status).toBe("completed");
});
