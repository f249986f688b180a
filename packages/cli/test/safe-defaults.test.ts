import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasProgram, isAlive, makeProject, scratch, until, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

const KEY = "made-up-key-5c1d9e77";
const task = (id) => ({ id, agent: "mine", prompt: "Go.", verify: "auto" });

function withBwrap(project, script) {
  const bin = scratch();
  writeFiles(bin, { bwrap: `#!/bin/sh\n${script}\n` });
  project.env.PATH = `${bin}:${project.env.PATH}`;
}

function withAgent() {
  const project = makeProject();
  project.agent("mine", 'touch "$AW_TASK_ID"', "auto");
  return project;
}

test.skipIf(!hasProgram("bwrap"))(
  "a board that had a sandbox does not go on without one until the user says so",
  async () => {
    const project = withAgent();
    expect(await project.run({ tasks: [task("a")] })).toMatchObject({ state: "done" });
    withBwrap(project, "exit 1");
    expect(await project.run({ tasks: [task("a"), task("b")] })).toMatchObject({
      exitCode: 2,
      error: { code: "NO_SANDBOX" },
    });
    expect(await project.json("retry", "a")).toMatchObject({ exitCode: 2, error: { code: "NO_SANDBOX" } });
    const config = readFileSync(join(project.home, "config.toml"), "utf8");
    writeFiles(project.home, { "config.toml": config.replace('"auto"', '"off"') });
    expect(await project.run()).toMatchObject({ state: "done" });
  },
);

test.skipIf(!hasProgram("bwrap"))("a board keeps its sandbox once its plan names no agent", async () => {
  const project = withAgent();
  await project.run({ tasks: [task("a")] });
  const result = await project.run({ tasks: [{ id: "b", run: "touch b" }] });
  expect(result).toMatchObject({ state: "done" });
  expect(JSON.parse(readFileSync(join(result.task("b").runs[0].dir, "contract.json"), "utf8")).sandbox).toBe(
    "bubblewrap",
  );
});

test.skipIf(process.platform === "darwin")(
  "only a clear no from the sandbox lets an agent run without it",
  async () => {
    const project = withAgent();
    withBwrap(project, "kill -9 $$");
    expect(await project.run({ tasks: [task("a")] })).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("could not be tried") },
    });
    withBwrap(project, "exit 1");
    expect(await project.run()).toMatchObject({ state: "done", stderr: expect.stringContaining("no sandbox") });
  },
);

test("recovery masks the conversation of a killed run, though the key is no longer in its environment", async () => {
  const project = makeProject();
  const script = `echo "seen: $ANTHROPIC_API_KEY." > "$CLAUDE_CONFIG_DIR/said"; sleep 600`;
  project.configure(
    `[agents.claude]\nkind = "claude"\nsandbox = "off"\ncommand = ${JSON.stringify(["sh", "-c", script])}`,
  );
  const args = ["subagent", "--agent", "claude", "--prompt", "Go.", "--background", "--json"];
  const job = JSON.parse((await project.start(args, { env: { ...project.env, ANTHROPIC_API_KEY: KEY } })).stdout);
  const stored = () =>
    readdirSync(project.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && ["said", "to-mask.json"].includes(entry.name))
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  await until(() => stored().includes(`seen: ${KEY}.\n`));
  expect(stored().filter((text) => text.includes(KEY))).toHaveLength(1);
  process.kill(job.pid, "SIGKILL");
  await until(() => !isAlive(job.pid));

  expect(await project.json("wait", job.job_id)).toMatchObject({ status: "failed" });
  expect(stored()).toEqual([`seen: ${"*".repeat(KEY.length)}.\n`]);
});
