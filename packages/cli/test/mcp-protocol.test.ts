import { once } from "node:events";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { makeProject, until } from "@aw/testkit";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { serveTools } from "../src/mcp/server.ts";
import { CURRENT, clientOf } from "./mcp-client.ts";

const line = (id, method, params) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
const hello = (name, protocolVersion = "2025-06-18") =>
  line(1, "initialize", { protocolVersion, capabilities: {}, clientInfo: { name, version: "0" } });
const envelope = (revision = CURRENT) => ({
  _meta: { "io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {} },
});
const repliesIn = (output) => output.trim().split("\n").map(JSON.parse);

test("a client that probes for a later protocol, asks and closes its end still gets every answer", async () => {
  const project = makeProject();
  const input = [
    line(0, "server/discover", envelope("2099-01-01")),
    hello("pipe", "2099-01-01"),
    line(2, "tools/call", { name: "wf_task_create", arguments: { subject: "Note" } }),
  ].join("");
  const { stdout, exitCode } = await project.start(["mcp", "--board", "b"], { stdin: "pipe", input });
  expect(exitCode).toBe(0);
  expect(repliesIn(stdout).sort((a, b) => a.id - b.id)).toMatchObject([
    { error: { data: { supported: [CURRENT] } } },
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
  const served = serveTools(tools, input, output, new AbortController().signal, { patienceMs }).then(() =>
    output.end(),
  );
  return { input, output, ended, served };
}

describe.each([CURRENT, "2025-11-25"])("in revision %s", (revision) => {
  async function connect(patienceMs, name = undefined) {
    const server = serveWait(patienceMs);
    const client = clientOf(revision, name);
    // The client's own transport starts a process. The server's frames messages alike, on any two streams.
    await client.connect(new StdioServerTransport(server.output, server.input));
    return { ...server, wait: (options) => client.callTool({ name: "wait" }, options) };
  }
  const NOTHING = { content: [{ type: "text", text: "Nothing yet." }] };

  test("a wait returns before a client would give up on it, unless that client waits on progress", async () => {
    const [patient, hurried] = [await connect(1, "claude-code"), await connect(50, "other")];
    const waiting = patient.wait();
    expect(await hurried.wait()).toMatchObject(NOTHING);
    expect(patient.ended).toEqual([]);
    patient.input.end();
    expect(await waiting).toMatchObject(NOTHING);
  });

  test("a wait reports progress until it is cancelled", async () => {
    const { wait, ended } = await connect();
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    const [cancel, beats] = [new AbortController(), []];
    const waiting = wait({ signal: cancel.signal, onprogress: ({ progress }) => beats.push(progress) });
    await until(() => vi.getTimerCount() === 1);
    vi.advanceTimersByTime(30_000);
    await until(() => beats.length > 1);
    cancel.abort();
    await expect(waiting).rejects.toThrow();
    await until(() => ended.length > 0);
    expect([beats, vi.getTimerCount()]).toEqual([[1, 2], 0]);
  });
});

test("a client with no handshake that asks and closes its end gets its answer", async () => {
  const { input, output } = serveWait();
  input.end(line(1, "tools/call", { name: "wait", ...envelope() }));
  expect(repliesIn(await text(output))).toMatchObject([{ id: 1, result: { resultType: "complete" } }]);
});

test("a client that vanishes with a subscription open ends the session", async () => {
  const { input, output, served } = serveWait();
  input.write(line(1, "subscriptions/listen", { notifications: { toolsListChanged: true }, ...envelope() }));
  expect(String(await once(output, "data"))).toContain("acknowledged");
  for (const stream of [input, output]) stream.destroy();
  await served;
});

test("a message that is too long ends the session, and does not leave the server deaf", async () => {
  const { input, output, served } = serveWait();
  input.write("x".repeat(11 * 2 ** 20));
  await served;
  expect(await text(output)).toBe("");
});

test("a client that stays counts as using the tools though it calls none, and one that has left does not", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const uses = [];
  function serve(name) {
    const leaving = new AbortController();
    const served = serveTools([], new PassThrough(), new PassThrough(), leaving.signal, {
      onUse: () => uses.push(name),
    });
    return () => Promise.all([served, leaving.abort()]);
  }
  const [leaveEarly, leaveLate] = [serve("visitor"), serve("idle")];
  vi.advanceTimersByTime(9000);
  await leaveEarly();
  expect(uses).toEqual([]);
  vi.advanceTimersByTime(1000);
  expect(uses).toEqual(["idle"]);
  await leaveLate();
});
