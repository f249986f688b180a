import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { childEnvironment, findProgram, runProcess } from "@aw/subagent";
import { isAlive, processesWith, scratch, until, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { CANARY, newRunId, read, sh } from "./stage.ts";

test("both streams are appended to the log, and stdout is also kept apart", async () => {
  const log = join(scratch(), "log");
  await sh("echo first", { log });
  const result = await sh("cat; echo err >&2; exit 3", { log, input: "in\n" });
  expect(result).toMatchObject({ ending: "exited", exitCode: 3, signal: null, stdout: "in\n", stderr: "err\n" });
  expect(read(log).split("\n").sort()).toEqual(["", "err", "first", "in"]);
  expect(statSync(log).mode & 0o777).toBe(0o600);
});

test("a command can open its standard streams by name", async () => {
  const result = await sh("cat /dev/stdin > /dev/stdout; echo err > /dev/stderr", { input: "in" });
  expect(result).toMatchObject({ exitCode: 0, stdout: "in", stderr: "err\n" });
});

test("the environment is the given one and the run's marks", async () => {
  const { stdout } = await runProcess({
    argv: ["/usr/bin/env"],
    cwd: "/",
    env: { A: "1", AW_RUN_ID: "outer" },
    runId: "inner",
  });
  expect(stdout.trim().split("\n").sort()).toEqual(["A=1", "AW_RUN_ID=inner", expect.stringMatching(/^AW_SPAWN_IDS=/)]);
});

test.each([
  ["a missing program", { argv: ["no-such-program"] }, "no-such-program: not found"],
  ["a missing folder", { cwd: "/no/such/folder" }, "/no/such/folder does not exist"],
  ["an argument that is too long", { argv: ["true", "x".repeat(3e6)] }, "E2BIG"],
])("%s is unstartable, with the cause", async (_, options, cause) => {
  expect(await sh("", options)).toMatchObject({ ending: "unstartable", tail: expect.stringContaining(cause) });
});

test("a script whose interpreter is missing is unstartable", async () => {
  const cwd = scratch();
  writeFiles(cwd, { script: "#!/no/such/shell\n" });
  expect(await sh("", { argv: ["./script"], cwd })).toMatchObject({ ending: "unstartable" });
});

const daemon = `node -e 'child_process.spawn("sleep", ["600"], { detached: true, stdio: "inherit" }).unref()'`;

test.each([
  ["a background job", "sleep 600 &"],
  ["a daemon in its own session", daemon],
  ["a child that ignores SIGTERM", "trap '' TERM; sleep 600 &"],
])("%s is dead when a successful run resolves", async (_, script) => {
  const runId = newRunId();
  expect(await sh(script, { runId })).toMatchObject({ ending: "exited", exitCode: 0 });
  expect(processesWith(runId)).toEqual([]);
});

test("a child that cleared its environment is found by its group", async () => {
  const { stdout } = await sh("env -i sleep 600 & echo $!");
  expect(isAlive(stdout.trim())).toBe(false);
});

test.skipIf(process.platform !== "linux")("a daemon is found however late it starts", async () => {
  const runId = newRunId();
  for (let round = 0; round < 150; round++) await sh("setsid -f setsid -f sleep 600 >/dev/null 2>&1 &", { runId });
  expect(processesWith(runId)).toEqual([]);
});

test("an untraceable process that holds the pipe neither hangs the run nor reaches the next log", async () => {
  const cwd = scratch();
  const script = "trap '' PIPE; while [ ! -e go ]; do sleep 0.02; done; echo intruder; touch done";
  const launcher = `child_process.spawn("sh", ["-c", process.argv[1]], { detached: true, stdio: "inherit", env: {} }).unref()`;
  expect(await sh("", { argv: ["node", "-e", launcher, script], cwd })).toMatchObject({ exitCode: 0 });
  expect(await sh("touch go; while [ ! -e done ]; do sleep 0.02; done", { cwd })).toMatchObject({ tail: "" });
});

test("a process leaves alone the others of its run", async () => {
  const [cwd, runId] = [scratch(), newRunId()];
  const first = sh("while [ ! -e started ]; do sleep 0.02; done", { cwd, runId });
  const second = sh("touch started; while [ ! -e go ]; do sleep 0.02; done", { cwd, runId });
  await first;
  writeFiles(cwd, { go: "" });
  expect(await second).toMatchObject({ exitCode: 0 });
});

test("a stop sends SIGTERM first, and keeps what the process says on its way out", async () => {
  const stopper = new AbortController();
  const options = { signal: stopper.signal, onStdout: () => stopper.abort() };
  const result = await sh("trap 'echo bye; exit 7' TERM; echo ready; while :; do :; done", options);
  expect(result).toMatchObject({ ending: "stopped", exitCode: 7, stdout: "ready\nbye\n" });
});

test("a run that is already stopped never starts", async () => {
  const cwd = scratch();
  expect(await sh("touch ran", { cwd, signal: AbortSignal.abort() })).toMatchObject({ ending: "stopped" });
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("a timeout ends the process, and an enormous one never fires", async () => {
  expect(await sh("sleep 600", { timeoutMs: 50 })).toMatchObject({ ending: "timeout" });
  expect(await sh("sleep 0.1", { timeoutMs: 2 ** 40 })).toMatchObject({ ending: "exited" });
});

test("output stops at the limit, and only its end stays in memory", async () => {
  const log = join(scratch(), "log");
  const result = await sh("yes é", { log, maxOutputBytes: 3_000_000 });
  expect(result.ending).toBe("overflow");
  expect(statSync(log).size).toBe(3_000_000);
  expect(Buffer.byteLength(result.stdout)).toBe(2 ** 20);
  expect(result.tail).toMatch(/^[é\n]{10900,10930}$/);
});

test("a secret is masked even when it arrives in pieces", async () => {
  const [cwd, log] = [scratch(), join(scratch(), "log")];
  const script = `printf 'a ${CANARY.slice(0, 9)}'; while [ ! -e go ]; do sleep 0.02; done; printf '${CANARY.slice(9)} can'`;
  const running = sh(script, { cwd, log, secrets: [CANARY] });
  await until(() => read(log) === "a ");
  writeFiles(cwd, { go: "" });
  expect(await running).toMatchObject({ stdout: "a [masked] can" });
  expect(read(log)).toBe("a [masked] can");
});

test("a callback that throws rejects the run, after ending it", async () => {
  const runId = newRunId();
  const onSpawn = () => {
    throw new Error("disk full");
  };
  await expect(sh("sleep 600", { runId, onSpawn })).rejects.toThrow("disk full");
  expect(processesWith(runId)).toEqual([]);
});

test("a child's environment holds toolchain settings and nothing else of the parent's", () => {
  const kept = { PATH: "/bin", LC_ALL: "C", https_proxy: "proxy", CARGO_HOME: "/c" };
  const dropped = {
    ANTHROPIC_API_KEY: "k",
    GIT_DIR: "g",
    npm_config_prefix: "n",
    NODE_OPTIONS: "o",
    SSH_AUTH_SOCK: "s",
  };
  expect(childEnvironment({ ...kept, ...dropped }, { MINE: "1" })).toEqual({ ...kept, MINE: "1" });
});

test("a program is the first executable file of its name", () => {
  const dir = scratch();
  writeFiles(dir, { "a/tool": "not executable", "b/tool/file": "", "c/tool": "#!/bin/sh\n" });
  expect(findProgram("tool", { PATH: `${dir}/a:${dir}/b:${dir}/c` })).toBe(`${dir}/c/tool`);
  expect(findProgram("c/tool", {}, dir)).toBe(`${dir}/c/tool`);
  expect(findProgram("tool", { PATH: `${dir}/a` })).toBeUndefined();
});
