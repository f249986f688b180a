import { makeProject, note, processesWith, until, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";
import { connectTo } from "./mcp-client.ts";

/** A worker that runs the line of its brief that starts with `$ `, and keeps its prompt. */
const WORKER = `cat > "$SIGNALS/prompt-$AW_TASK_ID"; ${note()}; eval "$(sed -n 's/^\\$ //p' "$SIGNALS/prompt-$AW_TASK_ID")"`;

function withWorker() {
  const project = makeProject();
  project.agent("coder", `SIGNALS=${project.signals}; ${WORKER}`);
  return project;
}

async function connect(project, ...flags) {
  const client = await connectTo(project, ["--board", "plan", ...flags]);
  async function attempt(name, input = {}, options = undefined) {
    const { content, isError } = await client.callTool({ name: `wf_${name}`, arguments: input }, options);
    return { text: content[0].text, isError };
  }
  async function call(name, input) {
    const { text, isError } = await attempt(name, input);
    expect(isError, text).toBe(false);
    return text;
  }
  const create = (command, more) =>
    call("task_create", {
      subject: "Work",
      description: `$ ${command}`,
      worker: { agent_type: "coder" },
      verify: "auto",
      ...more,
    });
  return { client, attempt, call, create, wait: () => call("task_wait") };
}

test("the SDK's client builds a diamond, rejects one result with a note, and approves the rework", async () => {
  const project = withWorker();
  const { client, call, create, wait } = await connect(
    project,
    "--check",
    "test -f root",
    "--named-check",
    "joined=test -s joined",
  );
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual([
    ..."create update verify list get wait".split(" ").map((verb) => `wf_task_${verb}`),
    "wf_dispatch_pause",
    "wf_message_send",
    "wf_ask",
  ]);

  await create("echo root > root");
  await create('echo "draft $AW_ATTEMPT" > left', { depends_on: ["1"], verify: "leader" });
  await create("cp root right", { depends_on: ["1"] });
  await create("cat left right > joined", { depends_on: ["2", "3"], verify: "checks", checks: ["joined"] });

  expect(await wait()).toMatch(/^#2 .*needs your verdict.*\+draft 1/s);
  await call("task_verify", { task_id: "2", approve: false, note: "Make it a second draft" });
  expect(await wait()).toContain("+draft 2");
  expect(project.signal("prompt-2")).toContain("Make it a second draft");
  await call("task_verify", { task_id: "2", approve: true });
  expect(await wait()).toContain("settled: 4 completed, 0 not");

  expect(project.landed("joined")).toBe("draft 2\nroot");
  await client.close();
  await until(async () => (await project.status()).state === "done");
  expect(await project.json("verify", "plan")).toMatchObject({ ok: true, commits: 4 });
});

test("a task is admitted during the call that creates it, and the next starts when a slot is free", async () => {
  const project = withWorker();
  const { create, wait } = await connect(project, "--concurrency", "1");
  expect(await create(`${waitFor("go")}; touch a`)).toContain("[running]");
  expect(await create("touch b")).toContain("[pending]");
  project.release("go");
  expect(await wait()).toContain("settled: 2 completed");
});

test("a failure is reported once, with its output, while other work goes on", async () => {
  const project = withWorker();
  const { attempt, call, create, wait } = await connect(project);
  await create(`${waitFor("go")}; touch a`);
  await create("echo the disk is on fire; false");
  expect(await wait()).toMatch(/^#2 .*failed with SUBAGENT_FAILED.*the disk is on fire/s);
  expect(await call("task_wait", { timeout_seconds: 0.2 })).toContain("Nothing needs you");
  expect((await attempt("task_verify", { task_id: "2", approve: true })).isError).toBe(true);

  await call("task_update", { task_id: "2", status: "deleted" });
  project.release("go");
  expect(await wait()).toContain("settled: 1 completed, 0 not");
});

test("a wait that is cancelled swallows no news", async () => {
  const project = withWorker();
  const { attempt, create, wait } = await connect(project);
  await create(`${waitFor("go")}; touch a`, { verify: "leader" });
  await expect(attempt("task_wait", {}, { timeout: 200 })).rejects.toThrow(/timed out/);
  project.release("go");
  await until(async () => (await project.status()).tasks[0].phase === "needs_review");
  expect(await wait()).toContain("needs your verdict");
});

test("while dispatch is paused nothing starts, and a wait does not hang", async () => {
  const project = withWorker();
  const { call, create, wait } = await connect(project);
  await call("dispatch_pause", { paused: true });
  expect(await create("touch a")).toContain("[pending]");
  expect(await wait()).toContain("Dispatch is paused");
  expect(project.trace()).toEqual([]);
  await call("dispatch_pause", { paused: false });
  expect(await wait()).toContain("settled: 1 completed");
});

test("a self-task wakes the lead, and holds back what depends on it", async () => {
  const project = withWorker();
  const { call, create, wait } = await connect(project);
  await call("task_create", { subject: "Decide" });
  await create("touch a", { depends_on: ["1"] });
  expect(await wait()).toContain("self-task");
  await call("task_update", { task_id: "1", status: "running" });
  await call("task_update", { task_id: "1", status: "completed" });
  expect(await wait()).toContain("settled: 2 completed");
});

test.each([
  [{ worker: { agent_type: "other" } }, /no agent type "other".*coder/],
  [{ checks: ["touch pwned"] }, /no check named/],
  [{ verify: "checks" }, /needs a check/],
  [{ run: "touch pwned" }, /not valid/],
])("a lead cannot ask for %j", async (input, message) => {
  const project = withWorker();
  project.agent("other", "true");
  const { attempt, call } = await connect(project, "--worker", "coder", "--named-check", "lint=true");
  const result = await attempt("task_create", { subject: "Work", worker: { agent_type: "coder" }, ...input });
  expect(result).toMatchObject({ isError: true, text: expect.stringMatching(message) });
  expect(await call("task_list")).toContain("The board is empty");
});

test("a task that is landing cannot be pulled from under the engine", async () => {
  const project = withWorker();
  const check = `SIGNALS=${project.signals}; if test -f a -a -f b; then ${note("merged")}; ${waitFor("go")}; fi`;
  const { attempt, create, wait } = await connect(project, "--check", check);
  await create(`${waitFor("start")}; touch a`);
  await create(`${waitFor("start")}; touch b`);
  project.release("start");
  await project.traced("merged");
  const { id } = (await project.status()).tasks.find(({ phase }) => phase === "landing");
  expect(await attempt("task_verify", { task_id: id, approve: false })).toMatchObject({
    isError: true,
    text: expect.stringContaining("landing"),
  });
  expect((await project.aw("task", "rm", id)).exitCode).toBe(2);
  project.release("go");
  expect(await wait()).toContain("settled: 2 completed");
});

test("when the client leaves the work stops, and the next client carries on with the board's settings", async () => {
  const project = withWorker();
  const first = await connect(project, "--check", "test -f a");
  await first.create(`${waitFor("go")}; touch a`);
  await project.traced("1");
  await first.client.close();
  await until(() => processesWith(project.signals).length === 0);
  expect((await project.status()).state).toBe("stopped");

  project.release("go");
  expect(await (await connect(project)).wait()).toContain("settled: 1 completed");
  expect((await project.status()).tasks[0].checked).toBe(true);
});

test("a second client, a shell and a person share the live board, and the second takes over from the first", async () => {
  const project = withWorker();
  const first = await connect(project);
  const second = await connect(project);
  await second.create("touch a");
  await project.aw("task", "add", "Review me", "-d", "$ touch b", "--agent", "coder", "--board", "plan");
  expect(await first.wait()).toContain("#2");
  expect((await project.aw("approve", "2")).exitCode).toBe(0);

  await first.client.close();
  await second.create("touch c");
  expect(await second.wait()).toContain("settled: 3 completed");
  expect(project.trace().toSorted()).toEqual(["1", "2", "3"]);
});

test("a plan's board is not a lead's to change", async () => {
  const project = makeProject();
  await project.run({ tasks: [{ id: "t", run: "true" }] });
  expect(await project.aw("mcp", "--board", "plan")).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("is used by"),
  });
});

test("a task that has landed cannot be deleted, by either spelling of its id", async () => {
  const project = withWorker();
  const { attempt, call, create, wait } = await connect(project);
  await create("touch a");
  await wait();
  expect(await call("task_get", { task_id: "#1" })).toContain("[completed]");
  for (const task_id of ["1", "#1"]) {
    expect(await attempt("task_update", { task_id, status: "deleted" })).toMatchObject({
      isError: true,
      text: expect.stringContaining("on the branch"),
    });
  }
});

test("the board remembers a lead's limits, and a stated budget binds tasks that come from a shell", async () => {
  const project = withWorker();
  project.agent("other", "true");
  await (await connect(project, "--worker", "coder", "--named-check", "lint=true")).client.close();
  const later = await connect(project);
  const { description } = (await later.client.listTools()).tools[0];
  expect(description).toMatch(/Agents: coder\..*lint \(true\)/s);
  await later.client.close();

  const budgeted = withWorker();
  await (await connect(budgeted, "--budget-usd", "1")).client.close();
  await budgeted.aw("task", "add", "Unbound", "--agent", "coder");
  expect(await budgeted.aw("run", "--board", "plan")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("cannot be measured"),
  });
  expect(budgeted.trace()).toEqual([]);
});
