import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Board } from "@aw/board";
import { scratch, until } from "@aw/testkit";
import { describe, expect, test } from "vitest";
import { idsOf, inProcess, logOf, newLocation, open, root, system, work, worker } from "./boards.ts";

const subjects = (view) => view.list().map(({ subject }) => subject);
const codeOf = (mutation) =>
  mutation.then(
    () => "accepted",
    ({ code }) => code,
  );

describe("tasks", () => {
  test("ids count up in base 36 and are never reused, also after reopening", async () => {
    const location = newLocation();
    const board = await open(location);
    const tasks = await Promise.all(Array.from({ length: 37 }, () => board.create({ subject: "A" })));
    expect(idsOf(tasks).slice(-3)).toEqual(["z", "10", "11"]);
    await board.delete("11");
    expect((await (await open(location)).create({ subject: "B" })).id).toBe("12");
    expect(["01", "Z", "1.0", "", "__proto__", 1].map((id) => board.get(id))).toEqual(Array(6).fill(undefined));
  });

  const loop = {};
  loop.loop = loop;
  test.for([
    [{ subject: " " }, "subject must be a string that is not blank"],
    [{ subject: "A", description: 5 }, "description must be a string, not 5"],
    [{ subject: "A", verify: "auto" }, 'verify "auto" needs a worker'],
    [{ subject: "A", hostCompletes: true }, "hostCompletes needs a worker"],
    [{ subject: "A", verify: "never", worker }, "one of leader, auto, checks"],
    [{ subject: "A", worker: {} }, "worker.agentType must be"],
    [{ subject: "A", dependsOn: "1" }, "a list of task ids"],
    [{ subject: "A", dependsOn: ["1"] }, 'There is no task "1"'],
    [{ subject: "A", payload: loop }, "must be a JSON value"],
    [null, "must be an object"],
  ])("bad input is refused and leaves no file (%#)", async ([task, message]) => {
    const location = newLocation();
    await expect((await open(location)).create(task)).rejects.toThrow(message);
    expect(readdirSync(location.dir)).toEqual([]);
  });

  test("each refusal has its own code", async () => {
    const board = Board.memory();
    await board.create({ subject: "Running", worker });
    await board.dispatch("1", "w");
    await board.create({ subject: "Held" });
    await board.setHold("2", { by: "me", reason: "later" });
    await board.create({ subject: "Dependent", dependsOn: ["2"] });
    await board.create({ subject: "Done" });
    await board.claim("4", "me");
    await board.transition("4", "completed", root);
    const refusals = {
      TASK_NOT_FOUND: board.delete("9"),
      TASK_RUNNING: board.supersede(["1"]),
      ALREADY_CLAIMED: board.dispatch("1", "other"),
      STALE_ATTEMPT: board.completeWork("1", { attempt: 0, result: "", failed: false }),
      TASK_HELD: board.claim("2", "me"),
      HAS_DEPENDENTS: board.delete("2"),
      TASK_COMPLETED: board.update("4", { subject: "New" }),
      INVALID_INPUT: board.transition("1", "failed", system),
    };
    expect(await Promise.all(Object.values(refusals).map(codeOf))).toEqual(Object.keys(refusals));
  });

  test("neither what goes in nor what comes out can alter the board", async () => {
    const location = newLocation();
    const board = await open(location);
    const input = { subject: "A", worker: { ...worker }, payload: { list: [1] } };
    const created = board.create(input);
    input.payload.list.push(2);
    await created;
    await board.batch((tx) => {
      tx.create({ ...input, dependsOn: ["1"], description: "x".repeat(70_000) });
      tx.note("2", { by: "me", note: "hi" });
      tx.setHold("2", { by: "me", reason: "wait" });
    });
    input.payload.list.push(3);
    await board.close();

    for (const view of [board, Board.read(location)]) {
      view.list().pop();
      view.dependents("1").pop();
      view.counts().pending++;
      const task = view.get("2");
      const parts = [task, task.worker, task.dependsOn, task.comments, task.comments[0], task.hold, task.payload.list];
      expect(parts.filter((part) => !Object.isFrozen(part))).toEqual([]);
      expect(view.list().map(({ payload }) => payload.list)).toEqual([[1], [1, 2]]);
      expect([view.dependents("1"), view.counts().pending]).toEqual([["2"], 1]);
    }
  });

  test("superseded tasks are returned in creation order, and stay in the log", async () => {
    const location = newLocation();
    const board = await open(location);
    await board.create({ subject: "Old", worker });
    await board.create({ subject: "Kept" });
    await board.create({ subject: "Follows", dependsOn: ["1", "2"] });
    await work(board, "1");
    await board.transition("1", "completed", root);
    expect(await board.supersede(["1"])).toMatchObject([{ id: "1", status: "completed" }, { id: "3" }]);
    expect([subjects(board), board.dependents("2")]).toEqual([["Kept"], []]);
    expect(readFileSync(logOf(location), "utf8")).toContain('"Follows"');
  });
});

describe("batches", () => {
  test("a batch that throws changes nothing, and spares the mutations that share its write", async () => {
    const location = newLocation();
    const board = await open(location);
    const outcomes = [
      board.create({ subject: "Before" }),
      board.batch((tx) => [tx.delete("1"), tx.create({ subject: "Undone" }), tx.delete("9")]),
      board.create({ subject: "After", dependsOn: ["1"] }),
    ];
    expect(await Promise.all(outcomes.map(codeOf))).toEqual(["accepted", "TASK_NOT_FOUND", "accepted"]);
    expect(board.list()).toMatchObject([{ subject: "Before" }, { id: "2", subject: "After" }]);
    expect(Board.read(location).list()).toEqual(board.list());
  });

  test("a transaction cannot be used after its batch, nor across an await", async () => {
    const board = Board.memory();
    const escaped = await board.batch((tx) => tx);
    expect(() => escaped.create({ subject: "Late" })).toThrow("This batch is over");
    const slow = board.batch(async (tx) => [await tx.create({ subject: "A" }), tx.create({ subject: "B" })]);
    await expect(slow).rejects.toThrow("must be synchronous");
    expect(board.list()).toEqual([]);
  });

  test("a read never shows a mutation that is not yet on disk", async () => {
    const location = newLocation();
    const board = await open(location);
    const created = board.create({ subject: "A" });
    while (board.list().length === 0) await new Promise(setImmediate);
    expect(subjects(Board.read(location))).toEqual(["A"]);
    await created;
  });
});

describe("observers", () => {
  test("an observer hears each committed change in order, before the mutation resolves", async () => {
    const board = await open();
    await board.batch((tx) => [tx.create({ subject: "A" }), tx.create({ subject: "B", dependsOn: ["1"] })]);
    const heard = [];
    const stop = board.subscribe(({ type, task, previous }) =>
      heard.push([type, task.id, previous?.status, task.status]),
    );
    await board.claim("1", "me");
    await codeOf(board.batch((tx) => [tx.create({ subject: "Undone" }), tx.delete("9")]));
    await board.transition("1", "completed", root);
    await board.delete("2");
    await board.supersede(["1"]);
    stop();
    await board.create({ subject: "Unheard" });
    expect(heard).toEqual([
      ["updated", "1", "pending", "running"],
      ["updated", "1", "running", "completed"],
      ["updated", "2", "blocked", "pending"],
      ["deleted", "2", undefined, "pending"],
      ["superseded", "1", undefined, "completed"],
    ]);
  });

  test("an observer may call back in, and one that throws harms nobody", async () => {
    const board = await open();
    const errors = [];
    board.subscribe(() => JSON.parse("{"));
    board.subscribe(
      () => Promise.reject("late"),
      (error) => errors.push(error),
    );
    board.subscribe(({ type, task }) => type === "created" && board.dispatch(task.id, "eager"));
    await board.create({ subject: "A", worker });
    await until(() => errors.length === 2);
    expect([board.get("1").owner, errors]).toEqual(["eager", ["late", "late"]]);
  });

  test("a follower hears another process", async () => {
    const location = { dir: join(scratch(), "not/yet"), session: "s" };
    const board = await open(location);
    const heard = [];
    board.subscribe(({ task }) => heard.push(task.subject));
    board.follow((error) => heard.push(error));
    await inProcess(location, 'await board.create({ subject: "From afar" })');
    await until(() => heard.length > 0);
    expect(heard).toEqual(["From afar"]);
  });
});

describe("sessions", () => {
  test.for(["../up", "a/b", "/etc/x", "a\\b", "..", "", "a\0", "x".repeat(300)])(
    "%j cannot name a session",
    async (session) => {
      const location = { dir: scratch(), session };
      expect(await codeOf(Board.open(location))).toBe("INVALID_INPUT");
      expect(() => Board.read(location)).toThrow("session");
    },
  );

  test("opening, reading and changing nothing create no file", async () => {
    const location = newLocation();
    const board = await open(location);
    await board.resetLostRunning();
    await board.close();
    expect([Board.read(location).list(), readdirSync(location.dir)]).toEqual([[], []]);
  });

  test("mutations land in the session that was current when they were called", async () => {
    const { dir } = newLocation();
    const board = await open({ dir, session: "one" });
    await Promise.all([
      board.create({ subject: "A" }),
      board.setSession("two"),
      board.create({ subject: "B" }),
      board.setSession("one"),
      board.create({ subject: "C" }),
      board.close(),
    ]);
    expect(["one", "two"].map((session) => subjects(Board.read({ dir, session })))).toEqual([["A", "C"], ["B"]]);
    expect(subjects(board)).toEqual(["A", "C"]);
    expect(await codeOf(board.create({ subject: "D" }))).toBe("BOARD_CLOSED");
  });

  test("observers and followers carry over to a new session, and hear none of its history", async () => {
    const location = newLocation();
    const other = await open({ ...location, session: "next" });
    await other.create({ subject: "History" });
    const board = await open(location);
    const heard = [];
    board.subscribe(({ task }) => heard.push(task.subject));
    board.follow((error) => heard.push(error));
    await board.setSession("next");
    await other.create({ subject: "News" });
    await until(() => heard.length > 0);
    expect(heard).toEqual(["News"]);
  });

  test("a session that cannot be opened leaves the board on the old one", async () => {
    const location = newLocation();
    writeFileSync(logOf({ ...location, session: "broken" }), "oops\n");
    const board = await open(location);
    const outcomes = [board.setSession("broken"), board.create({ subject: "A" })];
    expect(await Promise.all(outcomes.map(codeOf))).toEqual(["JOURNAL_DAMAGED", "accepted"]);
    expect(subjects(Board.read(location))).toEqual(["A"]);
  });
});
