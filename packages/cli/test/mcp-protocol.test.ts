import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { makeProject, until } from "@aw/testkit";
import { expect, test } from "vitest";
import { serveTools } from "../src/mcp/server.ts";

const line = (id, method, params) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
const hello = (name, protocolVersion = "2025-06-18") =>
  line(1, "initialize", { protocolVersion, capabilities: {}, clientInfo: { name, version: "0" } });
const repliesIn = (output) => output.trim().split("\n").map(JSON.parse);

test("a client that probes for a later protocol, asks and closes its end still gets every answer", async () => {
  const project = makeProject();
  const input = [
    line(0, "server/discover", {}),
    hello("pipe", "2099-01-01"),
    line(2, "tools/call", { name: "wf_task_create", arguments: { subject: "Note" } }),
  ].join("");
  const { stdout, exitCode } = await project.start(["mcp", "--board", "b"], { stdin: "pipe", input });
  expect(exitCode).toBe(0);
  expect(repliesIn(stdout).sort((a, b) => a.id - b.id)).toMatchObject([
    { error: { code: -32601 } },
    { result: { protocolVersion: expect.stringMatching(/^202[5-9]/) } },
    { result: { isError: false } },
  ]);
});

function serveWait(patienceMs) {
  const [input, output, ended] = [new PassThrough(), new PassThrough(), []];
  const execute = (_, signal) =>
    new Promise((done) => signal.addEventListener("abort", () => done({ content: "Nothing yet." }))).finally(() =>
      ended.push("wait"),
    );
  const tools = [{ name: "wait", description: "", inputSchema: { type: "object" }, execute }];
  const served = serveTools(tools, input, output, new AbortController().signal, patienceMs).then(() => output.end());
  return { input, ended, served, said: text(output) };
}

test("a wait returns before a client would give up on it, unless that client waits on progress", async () => {
  const [patient, hurried] = [serveWait(1), serveWait(50)];
  for (const [{ input }, name] of [
    [patient, "claude-code"],
    [hurried, "other"],
  ]) {
    input.write(hello(name));
    await new Promise(setImmediate);
    input.write(line(2, "tools/call", { name: "wait" }));
  }
  await until(() => hurried.ended.length > 0);
  expect(patient.ended).toEqual([]);
  for (const { input } of [patient, hurried]) input.end();
  expect(repliesIn(await hurried.said)[1].result.content).toEqual([{ type: "text", text: "Nothing yet." }]);
});

test("a message that is too long ends the session, and does not leave the server deaf", async () => {
  const { input, served, said } = serveWait();
  input.write("x".repeat(11 * 2 ** 20));
  await served;
  expect(await said).toBe("");
});
