import { Board } from "@aw/board";
import { importEvva } from "@aw/board/evva";
import { expect, test } from "vitest";
import { newLocation, open } from "./boards.ts";

const at = "2026-05-06T07:08:09.123456789+08:00";
const put = (id, status, more) =>
  JSON.stringify({
    op: "put",
    task: { id, subject: `Task ${id}`, status, verify: "leader", created_at: at, updated_at: at, ...more },
    ts: at,
  });
const del = (id) => JSON.stringify({ op: "del", id, ts: at });
const log = (...lines) => `${lines.join("\n")}\n`;

test("an import keeps each task's last state, and never reuses a deleted id", async () => {
  const location = newLocation();
  const board = await open(location);
  const worker = { agent_type: "explore", isolation: "worktree", level: 2 };
  const comments = [{ by: "root", note: "again", at }];
  const imported = await importEvva(
    board,
    log(
      put("1", "running", { worker }),
      put("2", "pending"),
      put("a", "blocked", { depends_on: ["1"], active_form: "Waiting" }),
      put("b", "blocked", { depends_on: ["2"] }),
      del("b"),
      del("2"),
      put("1", "pending", { worker }),
      put("1", "running", { worker }),
      put("1", "running", { worker, comments }),
      put("1", "verifying", { worker, comments, owner: "d2", result: "crashed", worker_failed: true }),
    ),
  );
  expect(imported).toMatchObject([
    { id: "1", status: "verifying", attempt: 2, owner: "d2", result: "crashed", workerFailed: true, comments },
    { id: "a", status: "blocked", dependsOn: ["1"], activeForm: "Waiting", createdAt: at, updatedAt: at },
  ]);
  expect(imported[0].worker).toEqual({ agentType: "explore", isolation: "worktree", level: 2 });
  expect(Board.read(location).list()).toEqual(imported);
  expect((await (await open(location)).create({ subject: "New" })).id).toBe("c");
});

test("a log cut between a completion and its cascade imports with the dependents unblocked", async () => {
  const torn = put("2", "pending").slice(0, 40);
  const text = log(put("1", "running"), put("2", "blocked", { depends_on: ["1"] }), put("1", "completed")) + torn;
  expect(await importEvva(Board.memory(), text)).toMatchObject([{ status: "completed" }, { status: "pending" }]);
});

test.for([
  ['{"op":"pu', "is not JSON"],
  [put("2", "failed"), "task.status"],
  [put("../2", "pending"), "not a task id"],
  [put("2", "blocked", { depends_on: ["3"] }), "depend on 3"],
])("damage is refused with its line, and nothing is imported (%#)", async ([line, problem]) => {
  const board = Board.memory();
  const error = await importEvva(board, log(put("1", "pending"), line, put("3", "pending"))).catch((error) => error);
  expect(error).toMatchObject({ code: "INVALID_LOG", message: expect.stringMatching(/^Line 2 /) });
  expect(error.message).toContain(problem);
  expect(board.list()).toEqual([]);
});

test("a board that has used ids refuses an import", async () => {
  const board = Board.memory();
  await board.delete((await board.create({ subject: "Gone" })).id);
  await expect(importEvva(board, log(put("1", "pending")))).rejects.toMatchObject({ code: "BOARD_NOT_EMPTY" });
});
