import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { endProcesses } from "@aw/subagent";
import { cleanEnvironment, isAlive, processesWith, scratch, until } from "@aw/testkit";
import { expect, onTestFinished, test } from "vitest";
import { psTable } from "../src/process/table-ps.ts";
import { dist, newRunId, noBwrap, read, sandboxFor, sh } from "./stage.ts";

const PROMISED_MS = 5000;
const STUBBORN = `trap '' TERM
node -e 'child_process.spawn("sleep", ["600"], { detached: true, stdio: "ignore" }).unref()'
touch ready; sleep 600`;

const ownerArgv = (request, onSpawn = "") => [
  process.execPath,
  "--input-type=module",
  "--eval",
  `import { runProcess } from "${dist}";
   await runProcess({ ...${JSON.stringify(request)}, onSpawn() { ${onSpawn} } });`,
];

function startOwner(script, { sandboxed, onSpawn } = {}) {
  const [cwd, runId] = [scratch(), newRunId()];
  const env = cleanEnvironment();
  const request = { argv: ["sh", "-c", script], cwd, env, runId, sandbox: sandboxed ? sandboxFor(cwd) : undefined };
  const [node, ...args] = ownerArgv(request, onSpawn);
  const owner = spawn(node, args, { env, detached: true });
  onTestFinished(() => endProcesses({ runId }));
  const gone = () => until(() => processesWith(`AW_RUN_ID=${runId}`).length === 0, PROMISED_MS);
  return { owner, gone, ready: () => until(() => existsSync(join(cwd, "ready"))) };
}

for (const sandboxed of [false, true]) {
  const where = sandboxed ? "in the sandbox" : "with no sandbox";

  test.skipIf(sandboxed && noBwrap)(`killing the owner's whole group ends its processes ${where}`, async () => {
    const { owner, ready, gone } = startOwner(STUBBORN, { sandboxed });
    await ready();
    process.kill(-owner.pid, "SIGKILL");
    await gone();
  });

  test.skipIf(sandboxed && noBwrap)(`an owner killed as it spawns leaves nothing ${where}`, async () => {
    const { owner, gone } = startOwner(STUBBORN, { sandboxed, onSpawn: 'process.kill(process.pid, "SIGKILL")' });
    expect(await once(owner, "close")).toEqual([null, "SIGKILL"]);
    await gone();
  });
}

test("the watchdog neither holds its owner nor outlives it", async () => {
  const [node, ...args] = ownerArgv({ argv: ["true"], cwd: "/", env: {}, runId: newRunId() });
  const report = `(await import("node:child_process")).spawnSync("pgrep", ["-P", process.pid], { stdio: "inherit" })`;
  const owner = spawn(node, args.with(-1, `${args.at(-1)} ${report}`), { env: cleanEnvironment() });
  const [children, ending] = await Promise.all([text(owner.stdout), once(owner, "close")]);
  expect(ending).toEqual([0, null]);
  expect(children).toMatch(/^\d+\n$/);
  await until(() => !isAlive(children.trim()), PROMISED_MS);
});

test("stopping a run also ends the runs of an aw inside it", async () => {
  const [cwd, inner, stopper] = [scratch(), newRunId(), new AbortController()];
  const argv = ownerArgv({ argv: ["sh", "-c", STUBBORN], cwd, env: cleanEnvironment(), runId: inner });
  const outer = sh("", { argv, signal: stopper.signal });
  await until(() => existsSync(join(cwd, "ready")));
  stopper.abort();
  await outer;
  expect(processesWith(inner)).toEqual([]);
});

test("recovery ends a run by its id, and no run whose id only starts the same", async () => {
  const [runId, stopper] = [newRunId(), new AbortController()];
  const started = [];
  const onStdout = () => started.push(true);
  const target = sh("echo; exec sleep 600", { runId, onStdout });
  const other = sh("echo; exec sleep 600", { runId: `${runId}2`, onStdout, signal: stopper.signal });
  await until(() => started.length === 2);
  await endProcesses({ runId });
  expect(await target).toMatchObject({ ending: "exited", signal: "SIGTERM" });
  stopper.abort();
  expect(await other).toMatchObject({ ending: "stopped" });
});

test("recovery ends a recorded process, but not a stranger that has its pid", async () => {
  let ref = null;
  const onSpawn = (spawned) => {
    ref = JSON.parse(JSON.stringify(spawned));
  };
  const running = sh("exec env -i sleep 600", { onSpawn });
  await endProcesses({ runId: newRunId(), spawned: [{ ...ref, started: ref.started - 10_000 }] });
  expect(isAlive(ref.pid)).toBe(true);
  await endProcesses({ runId: newRunId(), spawned: [ref] });
  expect(isAlive(ref.pid)).toBe(false);
  await running;
});

test("recovery from inside the run spares the caller", async () => {
  const script = `import { endProcesses } from "${dist}"; await endProcesses({ runId: process.env.AW_RUN_ID });`;
  expect(await sh(`node --input-type=module -e '${script}' && echo alive`)).toMatchObject({ stdout: "alive\n" });
});

test("the table for systems without /proc finds a process by its environment", async () => {
  const runId = newRunId();
  const child = spawn("sleep", ["600"], { env: { ...cleanEnvironment(), AW_RUN_ID: runId }, detached: true });
  onTestFinished(() => child.kill());
  const found = (await psTable.list()).filter((live) => live.carries(psTable.variable("AW_RUN_ID", runId)));
  expect(found).toMatchObject([{ pid: child.pid, group: child.pid, parent: process.pid }]);
});

test.skipIf(noBwrap)("in the sandbox, a program gets its grace though the shell above it dies at once", async () => {
  const [cwd, stop] = [scratch(), new AbortController()];
  const inner = `trap "sleep 0.1; echo saved > state; exit" TERM; touch ready; while :; do sleep 0.02; done`;
  const ended = sh(`sh -c '${inner}'; exit $?`, { cwd, sandbox: sandboxFor(cwd), signal: stop.signal });
  await until(() => existsSync(join(cwd, "ready")));
  stop.abort();
  await ended;
  expect(read(cwd, "state")).toBe("saved\n");
});
