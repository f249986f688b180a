import { makeProject, note, until, waitFor } from "@aw/testkit";
import { describe, expect, test } from "vitest";
import { CURRENT, connectTo } from "./mcp-client.ts";

async function callOn(client, name, input = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return { text: content[0].text, isError };
}

async function expectTools(client, revision, name, count) {
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(count);
  expect(tools[0]).toMatchObject({ name, inputSchema: { type: "object" } });
  expect(await callOn(client, name, { limit: "many" })).toMatchObject({ isError: true });
  await expect(callOn(client, "absent")).rejects.toMatchObject({ code: -32602 });
}

async function expectBoard(client, revision) {
  await expectTools(client, revision, "wf_task_create", 9);
  await callOn(client, "wf_task_create", { subject: "Decide" });
  expect(await callOn(client, "wf_task_list")).toEqual({ isError: false, text: expect.stringContaining("Decide") });
}

describe.each([CURRENT, "2024-11-05"])("a client that speaks only %s lists and calls the tools", (revision) => {
  test("of plain aw mcp", async () => {
    const client = await connectTo(makeProject(), [], revision);
    await expectTools(client, revision, "aw_runs", 6);
    expect(JSON.parse((await callOn(client, "aw_runs")).text)).toMatchObject({ items: [] });
  });

  test("of aw mcp --board", async () => {
    await expectBoard(await connectTo(makeProject(), ["--board", "plan"], revision), revision);
  });

  test("of a lead's relay", async () => {
    const project = makeProject();
    const { signals } = project;
    project.agent(
      "boss",
      `SIGNALS=${signals}; printf %s "$AW_LEAD_SOCKET" > $SIGNALS/socket; ${note("up")}; ${waitFor("go")}`,
    );
    const lead = project.start(["lead", "Goal", "--agent", "boss", "--board", "plan"]);
    await project.traced("up");
    const env = { ...project.env, AW_LEAD_SOCKET: project.signal("socket") };
    const client = await connectTo({ dir: project.dir, env }, [], revision);
    await expectBoard(client, revision);
    await client.close();
    project.release("go");
    await lead;
    expect((await project.status()).tasks).toHaveLength(1);
  });
});

test("unfinished work continues once a client calls a tool, and not for one that only lists them", async () => {
  const project = makeProject();
  project.agent("coder", `SIGNALS=${project.signals}; ${note()}; ${waitFor("go")}; touch a`);
  const connect = () => connectTo(project, ["--board", "plan"], CURRENT);
  const hasStopped = async () => (await project.status()).state === "stopped";
  const first = await connect();
  await callOn(first, "wf_task_create", { subject: "Work", worker: { agent_type: "coder" }, verify: "auto" });
  await project.traced("1");
  await first.close();
  await until(hasStopped);

  const visitor = await connect();
  await visitor.listTools();
  await until(async () => !(await hasStopped()));
  await visitor.close();
  await until(hasStopped);
  expect((await project.status()).tasks[0].runs).toHaveLength(1);

  project.release("go");
  await callOn(await connect(), "wf_task_list");
  await until(async () => (await project.status()).tasks[0].status === "completed");
  expect((await project.status()).tasks[0].runs).toHaveLength(2);
});
