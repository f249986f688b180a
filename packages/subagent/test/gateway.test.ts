import { runSubagent } from "@aw/subagent";
import {
  bash,
  cleanEnvironment,
  filesWith,
  processesWith,
  scratch,
  startMockModel,
  startOpenAiModel,
  writeFiles,
} from "@aw/testkit";
import { describe, expect, test } from "vitest";
import { CANARY, mcpServer, newRunId, providerAt, read, stage } from "./stage.ts";

const DONE = { text: "Done." };
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

test("the provider gets its own key and no other, and the agent never holds it", async () => {
  const provider = { fast_model: "acme-small", prices: { input: 1000, output: 5000 } };
  const { run, mock, state, hostEnv } = await stage([bash("printenv"), DONE], { provider });
  const runId = newRunId();
  const seen = [];
  const result = await run({
    ...{ runId, model: "fast", allowedCommands: ["printenv"] },
    hostEnv: { ...hostEnv, ANTHROPIC_API_KEY: "the-callers-own-key", ANTHROPIC_AUTH_TOKEN: "the-callers-own-token" },
    onActivity: ({ type }) => type === "tool" && seen.push(...processesWith(runId)),
  });
  expect(result).toMatchObject({ ok: true, model: "acme-small", total_cost_usd: 0.4 });
  for (const { headers } of mock.requests) {
    expect(headers).toMatchObject({ "x-api-key": CANARY, authorization: `Bearer ${CANARY}` });
  }
  expect(mock.requests.at(-1).raw).toContain("ANTHROPIC_BASE_URL=");
  expect(seen).not.toEqual([]);
  expect([...seen, mock.requests.at(-1).raw].join()).not.toMatch(new RegExp(`${CANARY}|the-callers-own`));
  expect(filesWith(state, CANARY)).toEqual([]);
});

test("an empty balance is not retried", async () => {
  const { run, mock } = await stage([{ status: 429, body: { error: { message: "Insufficient balance" } } }], {
    provider: {},
  });
  expect(await run()).toMatchObject({ error_code: "INSUFFICIENT_BALANCE" });
  expect(mock.requests).toHaveLength(1);
});

test("a distant reset is reported, not waited for", async () => {
  const { run } = await stage([{ status: 429, headers: { "retry-after": "3600" } }], { provider: {} });
  const result = await run({ timeoutMs: 30_000 });
  expect(result.error_code).toBe("RATE_LIMITED");
  expect((Date.parse(result.retry_at) - Date.now()) / 60_000).toBeCloseTo(60, 0);
});

/** Runs a command agent that makes `calls`, each `[path, token?]`, and returns their statuses. */
async function call(provider, calls) {
  const script = `const { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: own } = process.env;
    for (const [path, key = own] of ${JSON.stringify(calls)}) {
      const { status } = await fetch(url + path, { method: "POST", body: '{"model":"m"}', headers: { "x-api-key": key } });
      console.log(status);
    }`;
  const agent = { kind: "command", command: ["node", "--input-type=module", "-e", script] };
  const hostEnv = { ...cleanEnvironment(), ACME_KEY: CANARY, A: "key-a", B: "key-b", C: "key-c" };
  const { result } = await runSubagent({ agent, provider, hostEnv, prompt: "", cwd: scratch() });
  return result.split("\n").map(Number);
}

const MESSAGES = ["/v1/messages"];
const keysSeenBy = (mock) => mock.requests.map(({ headers }) => headers["x-api-key"]);

test("the gateway serves only the run's token, and only model calls", async () => {
  const mock = await startMockModel([DONE]);
  expect(await call(providerAt(mock.url), [["/v1/messages", "wrong"], ["/v1/api_keys"], MESSAGES])).toEqual([
    401, 404, 200,
  ]);
  expect(mock.requests).toHaveLength(1);
});

test("a redirect does not take the key elsewhere", async () => {
  const elsewhere = await startMockModel([DONE]);
  const mock = await startMockModel([{ status: 307, headers: { location: `${elsewhere.url}/v1/messages` } }]);
  expect(await call(providerAt(mock.url), [MESSAGES])).toEqual([307]);
  expect(elsewhere.requests).toEqual([]);
});

test("round robin gives each run the next key, and with no rotation the first is used", async () => {
  const mock = await startMockModel([DONE]);
  for (const key_rotation of ["round_robin", "round_robin", "round_robin", "off"]) {
    await call(providerAt(mock.url, { secret_ref: ["A", "B", "C"], key_rotation }), [MESSAGES]);
  }
  const keys = keysSeenBy(mock);
  expect([keys.slice(0, 3).sort(), keys[3]]).toEqual([["key-a", "key-b", "key-c"], "key-a"]);
});

test("a limited key is replaced by the next within the run", async () => {
  const mock = await startMockModel([{ status: 429 }, DONE]);
  const provider = providerAt(mock.url, { secret_ref: ["A", "B"], key_rotation: "random" });
  expect(await call(provider, [MESSAGES, MESSAGES])).toEqual([200, 200]);
  const [first, second, third] = keysSeenBy(mock);
  expect([first === second, second === third]).toEqual([false, true]);
});

describe.each(["openai-chat", "openai-responses"])("claude through %s", (protocol) => {
  const through = async (turns, more) =>
    stage([], { mock: await startOpenAiModel(turns), provider: { protocol, ...more } });

  test("it completes a task with tools", async () => {
    const write = { tool: "Write", input: { file_path: "a.txt", content: "new" }, reasoning: "HIDDEN-THOUGHT" };
    const look = { tool: "Read", input: { file_path: "pixel.png" } };
    const { run, cwd, mock } = await through([write, look, DONE], { effort: "max" });
    writeFiles(cwd, { "pixel.png": Buffer.from(PIXEL, "base64") });
    const usage = { input_tokens: 180, cache_read_tokens: 120, output_tokens: 60 };
    expect(await run()).toMatchObject({ ok: true, result: "Done.", usage, total_cost_usd: null });
    expect(read(cwd, "a.txt")).toBe("new");

    const { headers, body } = mock.requests.at(-1);
    expect(headers.authorization).toBe(`Bearer ${CANARY}`);
    expect(body.reasoning_effort ?? body.reasoning.effort).toBe("xhigh");
    for (const part of ["File created", "data:image/png;base64", "HIDDEN-THOUGHT"]) {
      expect(JSON.stringify(body)).toContain(part);
    }
    expect(JSON.stringify(body)).not.toContain("billing-header");
  });

  test("a tool whose name is too long for OpenAI is renamed both ways", async () => {
    const nameOf = (tool) => tool.name ?? tool.function.name;
    const tool = ({ tools }) => tools.map(nameOf).find((name) => name.startsWith("mcp__"));
    const { run, mock } = await through([{ tool }, DONE]);
    await run({ agent: { profile: "slim" }, mcpServers: { host: mcpServer("greet".repeat(14)) } });
    expect(tool(mock.requests[0].body)).toHaveLength(64);
    expect(JSON.stringify(mock.requests[1].body)).toContain("hello from the host");
  });

  test.each([
    [{ status: 401, body: { error: { message: `bad ${CANARY}` } } }, "KEY_INVALID"],
    [{ text: "half", cut: true }, expect.stringMatching(/^PROVIDER_/)],
  ])("a failure keeps its meaning (%#)", async (turn, error_code) => {
    const { run, state } = await through([turn]);
    expect(await run({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } })).toMatchObject({ error_code });
    expect(filesWith(state, CANARY)).toEqual([]);
  });
});
