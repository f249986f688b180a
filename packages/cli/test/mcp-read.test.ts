import { appendFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { connectTo } from "./mcp-client.ts";
import { ranProject } from "./review-stage.ts";

test("plain aw mcp pages through runs, status, receipts, messages and commands, and changes nothing", async () => {
  const project = await ranProject([{ id: "a" }, { id: "b" }, { id: "c" }]);
  const message = {
    schema: "aw/message/v1",
    sequence: 1,
    message_id: "m1",
    kind: "steer",
    actor: "me",
    content: "private words",
  };
  writeFiles(project.home, {
    "runs/0-open/messages.jsonl": `${JSON.stringify(message)}\n`,
    "runs/0-torn/messages.jsonl": "{\n",
  });
  project.write({ "good.yaml": "tasks: [{id: a, run: 'true'}]", "bad.yaml": "tasks: [{id: a, rnu: 'true'}]" });
  symlinkSync(project.planFile, join(project.dir, "link.yaml"));
  const state = () =>
    readdirSync(project.home, { recursive: true }).map((name) => [name, statSync(join(project.home, name)).mtimeMs]);
  const before = state();

  const client = await connectTo(project);
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name: `aw_${name}`, arguments: input });
    return isError ? content[0].text : JSON.parse(content[0].text);
  }
  async function pages(name, key, limit, cursor = undefined) {
    const page = await call(name, { limit, cursor });
    expect(page[key].length).toBeLessThanOrEqual(limit);
    return [...page[key], ...(page.next_cursor === null ? [] : await pages(name, key, limit, page.next_cursor))];
  }

  expect((await client.listTools()).tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(
    Array(6).fill(true),
  );
  expect((await pages("runs", "items", 2)).map(({ run }) => run)).toEqual(
    readdirSync(join(project.home, "runs")).sort().reverse(),
  );
  expect((await pages("status", "tasks", 2)).map(({ id }) => id)).toEqual(["a", "b", "c"]);
  expect((await pages("commands", "items", 20)).map(({ usage }) => usage)).toContain("aw review accept <task|job|run>");
  const { content: _, schema: __, ...metadata } = message;
  expect((await call("messages", { run: "0-open" })).items).toEqual([{ ...metadata, characters: 13 }]);
  expect(await call("messages", { run: "0-torn" })).toMatch(
    /^Something went wrong\. The server's log has it under [\w-]+\.$/,
  );
  expect(await call("receipt", { run: "../keys" })).toMatch(/no run/);
  expect(await call("plan_validate", { path: "good.yaml" })).toEqual({ ok: true, board: "good", tasks: 1 });
  expect(await call("plan_validate", { path: "bad.yaml" })).toMatch(/rnu/);
  for (const path of [project.planFile, "link.yaml"])
    expect(await call("plan_validate", { path })).toMatch(/There is no file/);
  const { id: run, dir } = project.runOf("a");
  expect(await call("receipt", { run })).toMatchObject({ ok: true, statement: { predicate: { task: "a" } } });
  expect(state()).toEqual(before);

  appendFileSync(join(dir, "output.log"), "!");
  expect(await call("receipt", { run })).toEqual({
    ok: false,
    faults: [expect.objectContaining({ file: join(dir, "output.log") })],
  });
});

test("aw_status gives away no question, subject or output", async () => {
  const project = await ranProject([
    { id: "ask", gate: "SECRET?" },
    { id: "bad", run: "echo SECRET; false" },
  ]);
  await project.aw("task", "add", "SECRET", "--board", "list");
  const client = await connectTo(project);
  for (const board of ["plan", "list"]) {
    const [{ text }] = (await client.callTool({ name: "aw_status", arguments: { board } })).content;
    expect(JSON.parse(text).tasks).not.toEqual([]);
    expect(text).not.toContain("SECRET");
  }
});
