import { Board, BoardError } from "@aw/board";
import { createTaskTools } from "@aw/board/tools";
import { expect, test } from "vitest";
import * as z from "zod";
import { newLocation, open, work } from "./boards.ts";

const worker = { agent_type: "coder" };

function mount({ board = Board.memory(), ...hooks } = {}) {
  const tools = createTaskTools({ board, ...hooks });
  const call = (name, input) => tools.find((tool) => tool.name === `wf_task_${name}`).execute(input);
  return { board, tools, call };
}

const answer = (content) => ({ content, isError: false });
const refusal = (text) => ({ content: expect.stringContaining(text), isError: true });

test("the five tools publish closed JSON Schemas with evva's inputs", () => {
  const inputs = ({ inputSchema: { properties, required = [], additionalProperties } }) => {
    expect(additionalProperties).toBe(false);
    return Object.keys(properties)
      .map((name) => (required.includes(name) ? `${name}*` : name))
      .join(" ");
  };
  expect(mount().tools.map((tool) => [tool.name, inputs(tool), tool.readOnly])).toEqual([
    ["wf_task_create", "subject* description active_form depends_on verify worker", false],
    ["wf_task_update", "task_id* subject description active_form status note", false],
    ["wf_task_verify", "task_id* approve* note", false],
    ["wf_task_list", "status", true],
    ["wf_task_get", "task_id*", true],
  ]);
});

test("a lead plans, rejects with a note, approves the rework and finishes its own task", async () => {
  const { board, call } = mount();
  expect(await call("list")).toEqual(answer(expect.stringContaining("The board is empty")));
  await call("create", {
    subject: "Export",
    description: "As CSV",
    worker: { ...worker, isolation: "worktree", level: 2 },
  });
  expect(board.get("1").worker).toEqual({ agentType: "coder", isolation: "worktree", level: 2 });
  expect(await call("create", { subject: "Release", depends_on: ["1"] })).toEqual(
    answer("Created #2 [blocked] Release (waiting on #1)"),
  );

  await work(board, "1", { failed: true });
  expect((await call("list", { status: "verifying" })).content).toBe(
    "#1 [verifying] Export (worker: coder; WORKER FAILED)\nTotals: 1 blocked, 0 pending, 0 running, 1 verifying, 0 completed",
  );
  expect(await call("verify", { task_id: "1", approve: false, note: "Quote commas" })).toEqual(
    answer("Rejected #1 [pending] Export (worker: coder)"),
  );
  await work(board, "1", { result: "Quoted" });
  expect((await call("get", { task_id: "1" })).content.split("\n")).toEqual([
    "#1 [verifying] Export (worker: coder)",
    "Dependents: #2",
    "Owner: w",
    "Attempt: 2",
    "Description: As CSV",
    "Comments: 1",
    "- root: Quote commas",
    "Result: Quoted",
  ]);
  expect(await call("verify", { task_id: "1", approve: true })).toEqual(
    answer("Approved #1 [completed] Export (worker: coder)\nUnblocked #2"),
  );

  await call("update", { task_id: "2", status: "running", active_form: "Releasing" });
  await call("update", { task_id: "2", status: "completed" });
  await call("update", { task_id: "2", note: "Shipped" });
  expect(board.get("2")).toMatchObject({
    status: "completed",
    activeForm: "Releasing",
    comments: [{ note: "Shipped" }],
  });
  expect(await call("update", { task_id: "2", status: "deleted" })).toEqual(answer("Deleted #2"));
});

test.for([
  ["create", {}, "subject"],
  ["create", { subject: "A", dependsOn: ["1"] }, 'Unrecognized key: "dependsOn"'],
  ["create", { subject: "A", worker: { agent_type: "poet" } }, "Choose one of: coder"],
  ["create", "A", "expected object"],
  ["update", { task_id: "1" }, "nothing to change"],
  ["update", { task_id: "1", subject: "Renamed", status: "running" }, "it has a worker"],
  ["verify", { task_id: "1", approve: true }, "Task 1 is pending"],
  ["verify", { task_id: "7", approve: true }, 'no task "7"'],
  ["get", { task_id: "7" }, 'no task "7"'],
])("%s with %j is refused in words, and changes nothing", async ([name, input, text]) => {
  const { board, call } = mount({ agentTypes: () => ["coder"] });
  await call("create", { subject: "A", worker });
  const before = board.list();
  expect(await call(name, input)).toEqual(refusal(text));
  expect(board.list()).toEqual(before);
});

test("a dispatcher bound later is swept after each change of readiness, within the call", async () => {
  const host = {};
  const { board, call } = mount({ dispatcher: () => host.dispatcher });
  await call("create", { subject: "Gate" });
  await call("create", { subject: "After the gate", depends_on: ["1"], worker });
  host.dispatcher = { sweep: () => Promise.all(board.dispatchable().map(({ id }) => board.dispatch(id, "w"))) };

  expect((await call("create", { subject: "Now", worker })).content).toContain("#3 [running]");
  await call("update", { task_id: "1", status: "running" });
  await call("update", { task_id: "1", status: "completed" });
  await board.completeWork("2", { attempt: 1, result: "", failed: false });
  await call("verify", { task_id: "2", approve: false });
  expect(board.get("2")).toMatchObject({ status: "running", attempt: 2 });
});

test("a failed sweep does not make a saved change look refused", async () => {
  const { call } = mount({ dispatcher: () => ({ sweep: () => Promise.reject(new Error("no slots")) }) });
  expect(await call("create", { subject: "A", worker })).toEqual(
    answer(expect.stringMatching(/^Created #1.*no slots/s)),
  );
});

test("a host can add inputs to the create tool, shape the task and refuse it", async () => {
  const { board, tools, call } = mount({
    create: {
      description: "Checks run on the result.",
      input: { checks: z.array(z.enum(["lint", "test"])).default([]) },
      prepare(task, { checks }) {
        if (!task.worker) throw new BoardError("INVALID_INPUT", "Give it a worker.");
        return { ...task, hostCompletes: true, payload: { checks } };
      },
    },
  });
  expect(tools[0].description).toMatch(/Checks run on the result\.$/);
  expect(tools[0].inputSchema.properties.checks.items.enum).toEqual(["lint", "test"]);
  expect(await call("create", { subject: "A", worker, checks: ["deploy"] })).toEqual(refusal("checks[0]"));
  expect(await call("create", { subject: "A" })).toEqual(refusal("Give it a worker."));

  await call("create", { subject: "A", worker, checks: ["lint"] });
  expect(board.list()).toMatchObject([{ hostCompletes: true, payload: { checks: ["lint"] } }]);
  await work(board, "1");
  expect((await call("verify", { task_id: "1", approve: true })).content).toContain("the host is delivering it");
});

test("reads see other writers, and fit a model's context whatever the board holds", async () => {
  const location = newLocation();
  const { call } = mount({ board: await open(location) });
  const other = await open(location);
  await other.batch((tx) =>
    Array.from({ length: 500 }, () => tx.create({ subject: "Two\nlines", worker: { agentType: "a" } })),
  );
  const lines = (await call("list", {})).content.split("\n");
  expect([lines.length, lines.at(-2)]).toEqual([202, "300 more are not shown. Ask for one status."]);

  await work(other, "1", { result: `start${"x".repeat(5_000_000)}end` });
  const { content } = await call("get", { task_id: "1" });
  expect(content).toMatch(/Result: startx+ \[… \d+ characters left out …\] x+end$/);
  expect(content.length).toBeLessThan(17_000);
});
