import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { Board } from "@aw/board";
import { campaign } from "@aw/testkit";
import { expect, test } from "vitest";
import { idsOf, inProcess, logOf, newLocation, open, system, work, worker } from "./boards.ts";

const auto = { worker, verify: "auto" };
const eight = (run) => Promise.all(Array.from({ length: 8 }, (_, index) => run(`p${index}`)));

test("cut at any byte, the log opens to a prefix of its mutations, and the next write survives", async () => {
  const location = newLocation();
  const board = await open(location);
  const history = [{ size: 0, tasks: [] }];
  for (const mutate of [
    () => board.create({ subject: "Größe 日本語", ...auto }),
    () => board.batch((tx) => ["B", "C"].map((subject) => tx.create({ subject, dependsOn: ["1"] }))),
    () => board.dispatch("1", "w"),
    () => board.completeWork("1", { attempt: 1, result: "line\nline", failed: false }),
    // No cut may separate this completion from the unblocking of B and C.
    () => board.transition("1", "completed", system),
    () => board.supersede(["1"]),
  ]) {
    await mutate();
    history.push({ size: statSync(logOf(location)).size, tasks: board.list() });
  }
  expect(history.at(-2).tasks.map(({ status }) => status)).toEqual(["completed", "pending", "pending"]);

  const [bytes, cut] = [readFileSync(logOf(location)), newLocation()];
  for (let length = 0; length <= bytes.length; length++) {
    writeFileSync(logOf(cut), bytes.subarray(0, length));
    const { tasks } = history.findLast(({ size }) => size <= length);
    await using reopened = await Board.open(cut);
    expect(reopened.list()).toEqual(tasks);
    const next = await reopened.create({ subject: "Next" });
    expect(Board.read(cut).list()).toEqual([...tasks, next]);
  }
});

test("a task whose host died before auto-completing it is not stuck", async () => {
  const location = newLocation();
  const before = await open(location);
  const { id } = await before.create({ subject: "A", ...auto });
  const next = await before.create({ subject: "B", dependsOn: [id], ...auto });
  await work(before, id);

  const after = await open(location);
  expect(idsOf(await after.completeVerified())).toEqual([id]);
  expect(idsOf(after.dispatchable())).toEqual([next.id]);
});

test("a join is unblocked although a snapshot falls between each of its completions", async () => {
  const location = newLocation();
  const description = "x".repeat(100_000);
  {
    await using board = await Board.open(location);
    for (const subject of ["A", "B"]) await board.create({ subject, description, ...auto });
    await board.create({ subject: "Join", dependsOn: ["1", "2"] });
  }
  for (const id of ["1", "2"]) {
    await using board = await Board.open(location);
    expect(board.get("3").status).toBe("blocked");
    await work(board, id, { result: description });
    await board.completeVerified();
  }
  expect(Board.read(location).get("3").status).toBe("pending");
});

test("a 5 MB result opens again", async () => {
  const [location, result] = [newLocation(), "x".repeat(5_000_000)];
  const board = await open(location);
  await work(board, (await board.create({ subject: "A", worker })).id, { result });
  expect(Board.read(location).get("1").result).toBe(result);

  const logOnly = newLocation();
  writeFileSync(logOf(logOnly), readFileSync(logOf(location)));
  expect((await open(logOnly)).get("1").result).toBe(result);
});

test.for([
  ["is not JSON", "JOURNAL_DAMAGED", '{"schema":"aw.bo'],
  ["is from a newer version", "JOURNAL_RECORD_REFUSED", '{"schema":"aw.board/2","changes":[]}'],
  ["is no record", "JOURNAL_RECORD_REFUSED", "null"],
  ...[
    ["names no task", { op: "update", id: "zz", set: {} }],
    ["has an unknown operation", { op: "rename", id: "1" }],
    ["has an unknown status", { op: "update", id: "1", set: { status: "failed" } }],
    ["reuses an id", { op: "create", task: { id: "1", subject: "A", status: "pending" } }],
  ].map(([fault, change]) => [
    fault,
    "JOURNAL_RECORD_REFUSED",
    JSON.stringify({ schema: "aw.board/1", changes: [change] }),
  ]),
])("a line in the middle that %s is reported, even behind a snapshot", async ([, code, line]) => {
  const location = newLocation();
  const board = await open(location);
  for (const subject of ["A", "B", "C"]) await board.create({ subject, description: "x".repeat(50_000) });
  await board.close();
  expect(statSync(`${logOf(location)}.snapshot`).size).toBeGreaterThan(0);
  writeFileSync(logOf(location), readFileSync(logOf(location), "utf8").split("\n").with(1, line).join("\n"));

  await expect(Board.open(location)).rejects.toMatchObject({ code, line: 2 });
  expect(() => Board.read(location)).toThrow(`${logOf(location)}:2`);
});

test("a full disk rejects the mutation, and leaves memory and file in agreement", async () => {
  const location = newLocation();
  const { acknowledged, codes, heard, tasks } = await inProcess(
    location,
    `const [acknowledged, codes, heard] = [[], [], []];
    board.subscribe(({ task }) => heard.push(task.id));
    const add = (description) => board.create({ subject: "A", description, dependsOn: acknowledged.slice(-1) })
      .then(({ id }) => acknowledged.push(id), ({ code }) => codes.push(code));
    await add("fits");
    await Promise.all([add("shares a write with one that does not fit"), add("x".repeat(9000))]);
    for (let round = 0; round < 97; round++) await add("");
    return { acknowledged, codes, heard, tasks: board.list() };`,
    "ulimit -f 8",
  );
  expect(acknowledged.slice(0, 3)).toEqual(["1", "2", "3"]);
  expect(codes.length).toBeGreaterThan(2);
  expect(codes).toEqual(Array(100 - acknowledged.length).fill("JOURNAL_WRITE_FAILED"));
  expect([idsOf(tasks), heard]).toEqual([acknowledged, acknowledged]);
  expect(Board.read(location).list()).toEqual(tasks);
});

test("a mutation writes only what changed, whatever the size of the task or the board", async () => {
  const location = newLocation();
  const board = await open(location);
  await board.batch((tx) => Array.from({ length: 5000 }, () => tx.create({ subject: "Other" })));
  const big = "x".repeat(100_000);
  const { id } = await board.create({ subject: "Big", description: big, payload: { big }, ...auto });
  const [size, others] = [statSync(logOf(location)).size, board.list().slice(0, -1)];
  await work(board, id);
  await board.transition(id, "completed", system);
  expect(statSync(logOf(location)).size - size).toBeLessThan(600);
  expect(others.every((task) => board.get(task.id) === task)).toBe(true);
});

test("a torn line from another process does not swallow an open board's next write", async () => {
  const location = newLocation();
  const board = await open(location);
  await board.create({ subject: "A" });
  appendFileSync(logOf(location), '{"schema":"aw.board/1","at"');
  await board.create({ subject: "B" });
  expect(Board.read(location).list()).toMatchObject([{ subject: "A" }, { subject: "B" }]);
});

test("eight processes that create and dispatch at once lose nothing and share no task", async () => {
  const [location, each] = [newLocation(), campaign(50, 1000)];
  const outcomes = await eight((name) =>
    inProcess(
      location,
      `const [created, taken] = [[], []];
      for (let round = 0; round < ${each}; round++) {
        const task = { subject: "${name}", description: "x".repeat(2000), worker: { agentType: "coder" } };
        created.push((await board.create(task)).id);
        for (const { id } of board.dispatchable()) {
          await board.dispatch(id, "${name}").then(() => taken.push(id), (error) => {
            if (error.code !== "ALREADY_CLAIMED") throw error;
          });
        }
      }
      return { name: "${name}", created, taken };`,
    ),
  );
  const tasks = Board.read(location).list({ status: "running" });
  expect(tasks).toHaveLength(8 * each);
  for (const { name, created, taken } of outcomes) {
    expect(idsOf(tasks.filter(({ subject }) => subject === name))).toEqual(created);
    expect(idsOf(tasks.filter(({ owner }) => owner === name))).toEqual(taken);
  }
});

test("of eight processes that claim one task together, one wins and the rest are told who, 20 times", async () => {
  const location = newLocation();
  const board = await open(location);
  const tasks = await board.batch((tx) => Array.from({ length: 20 }, () => tx.create({ subject: "Prize" })));
  const answers = await eight((name) =>
    inProcess(
      location,
      `const answers = [];
      let wake = () => {};
      board.subscribe(() => wake());
      board.follow(console.error);
      for (const { id } of board.list()) {
        await board.note(id, { by: "${name}", note: "ready" });
        while (board.get(id).comments.length < 8) await new Promise((resolve) => (wake = resolve));
        answers.push(await board.claim(id, "${name}").then(() => "won", (error) => error.message));
      }
      return answers;`,
    ),
  );
  await board.refresh();
  for (const [round, { id }] of tasks.entries()) {
    const { owner } = board.get(id);
    const told = `Task ${id} is already held by ${owner}. Take another task.`;
    expect(answers.map((all) => all[round])).toEqual(answers.map((_, index) => (`p${index}` === owner ? "won" : told)));
  }
});
