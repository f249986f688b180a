import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runProcess, runSubagent } from "@aw/subagent";
import { claudeEnvironment, cleanEnvironment, hasProgram, scratch, startMockModel, writeFiles } from "@aw/testkit";
import { expect, onTestFinished } from "vitest";

export const CANARY = "canary-7f3a9c1e5b8d2046";
export const noBwrap = !hasProgram("bwrap");
export const dist = new URL("../dist/index.js", import.meta.url).href;
export const read = (...path) => readFileSync(join(...path), "utf8");

let serial = 0;
export const newRunId = () => `test-${process.pid}-${++serial}-run`;

export const sandboxFor = (cwd, more) => ({
  level: "bubblewrap",
  writable: [cwd],
  readable: [],
  hidden: [],
  temp: scratch(),
  ...more,
});

/** Runs a shell script through `runProcess`. */
export const sh = (script, options) =>
  runProcess({ argv: ["sh", "-c", script], cwd: scratch(), env: cleanEnvironment(), runId: newRunId(), ...options });

/** Runs a shell script in the place of an agent's CLI. */
export const scripted = (kind, script, request) =>
  runSubagent({
    prompt: "Go.",
    cwd: scratch(),
    hostEnv: cleanEnvironment(),
    ...request,
    agent: { kind, command: ["sh", "-c", script, kind], ...request?.agent },
  });

export const providerAt = (base_url, more) => ({
  base_url,
  default_model: "acme-large",
  secret_backend: "env",
  secret_ref: "ACME_KEY",
  ...more,
});

/** Proxy variables that lead nowhere, so that a CLI cannot leave the machine. The test fails if one tries. */
async function deadEnd() {
  const tried = [];
  const server = createServer().on("connect", ({ url }, socket) => {
    tried.push(url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    expect(tried).toEqual([]);
  });
  return { HTTPS_PROXY: `http://127.0.0.1:${server.address().port}`, NO_PROXY: "127.0.0.1" };
}

/** Everything for running a real CLI against the mock. With `provider`, the mock is a provider whose key is CANARY. */
export async function stage(script, { kind = "claude", files = {}, provider, mock: given } = {}) {
  const mock = given ?? (await startMockModel(script));
  const [cwd, home, state] = [scratch(), scratch(), scratch()];
  writeFiles(cwd, files);
  const hostEnv = { ...claudeEnvironment(mock, home), ...(await deadEnd()), ACME_KEY: CANARY };
  const isOpenAi = kind === "codex" || provider?.protocol;
  const activities = [];
  const request = (more) => ({
    prompt: "Go.",
    cwd,
    hostEnv,
    provider: provider && providerAt(isOpenAi ? `${mock.url}/v1` : mock.url, provider),
    stateDir: join(state, "agent"),
    log: join(state, "output.log"),
    stderrLog: join(state, "stderr.log"),
    onActivity: (activity) => activities.push(activity),
    ...more,
    agent: { kind, ...more?.agent },
  });
  return { mock, cwd, home, state, hostEnv, activities, request, run: (more) => runSubagent(request(more)) };
}

/** An MCP server whose one tool, `name`, answers "hello from the host". */
export const mcpServer = (name) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL("fixtures/mcp-server.mjs", import.meta.url)), name],
  env: { GREETING: "hello from the host" },
});
