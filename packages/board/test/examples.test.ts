import { fileURLToPath } from "node:url";
import { cleanEnvironment, scratch, startMockModel } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const cwd = fileURLToPath(new URL("../../../examples/board-hosts", import.meta.url));
const example = (args, env) =>
  execa(process.execPath, args, { cwd, extendEnv: false, env: { ...cleanEnvironment(), ...env } });

test("the dispatch loop runs a diamond, with its middle in parallel", async () => {
  const lines = (await example(["diamond.js"])).stdout.split("\n");
  expect(lines.filter((line) => /running|completed/.test(line))).toEqual([
    "Design the schema: running",
    "Design the schema: completed",
    "Write the server: running",
    "Write the client: running",
    "Write the server: completed",
    "Write the client: completed",
    "Release: running",
    "Release: completed",
  ]);
});

test("a host that is killed repeats only the task that it was running", async () => {
  const dir = scratch();
  const first = example(["restart.js", dir], { STEP_MS: "1000" });
  first.stdout.on("data", (text) => String(text).includes("Build") && first.kill("SIGKILL"));
  await expect(first).rejects.toMatchObject({ signal: "SIGKILL" });
  const { stdout } = await example(["restart.js", dir], { STEP_MS: "0" });
  expect(stdout.split("\n")).toEqual(["requeued Build", "Build, attempt 2", "Publish, attempt 1", "3 completed"]);
});

test.for([
  ["anthropic-sdk.js", ""],
  ["vercel-ai-sdk.js", "/v1"],
])("in %s a lead is corrected, rejects a result and approves the rework", async ([file, prefix]) => {
  const wait = { tool: "wait_for_workers" };
  const mock = await startMockModel([
    { tool: "wf_task_create", input: { subject: "Export", worker: { agent_type: "poet" } } },
    { tool: "wf_task_create", input: { subject: "Export", worker: { agent_type: "coder" } } },
    wait,
    { tool: "wf_task_verify", input: { task_id: "1", approve: false, note: "Quote the commas" } },
    wait,
    { tool: "wf_task_get", input: { task_id: "1" } },
    { tool: "wf_task_verify", input: { task_id: "1", approve: true } },
    { text: "All done." },
  ]);
  const { stdout } = await example([file], { ANTHROPIC_BASE_URL: mock.url + prefix, ANTHROPIC_API_KEY: "made-up" });
  expect(stdout).toBe("All done.\n#1 completed, attempt 2: Export");

  const [{ tools }, ...later] = mock.requests.map(({ body }) => body);
  expect(tools[0]).toMatchObject({ name: "wf_task_create", input_schema: { required: ["subject"] } });
  const results = later.map(({ messages }) => messages.at(-1).content[0]);
  expect(results[0]).toMatchObject({ is_error: true, content: expect.stringContaining("Choose one of: coder") });
  expect(results[5].content).toContain("Result: I was asked: Export\nNote from root: Quote the commas");
});
