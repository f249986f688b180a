import { once } from "node:events";
import { connect, createServer } from "node:net";
import { configureCodex, filesWith } from "@aw/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { CANARY, stage } from "./stage.ts";

const error = (status, message, more) => ({ status, body: { error: { message, ...more } } });

const FAULTS = [
  ["a 401", error(401, `Incorrect API key provided: ${CANARY}`), "KEY_INVALID"],
  ["a 402", error(402, "Payment required"), "INSUFFICIENT_BALANCE"],
  ["a 429", error(429, "Too many requests"), "RATE_LIMITED"],
  [
    "a 429 about the balance",
    error(429, "Insufficient balance", { type: "insufficient_quota" }),
    "INSUFFICIENT_BALANCE",
  ],
  ["a 500", error(500, "Internal server error"), "PROVIDER_API_ERROR"],
  ["an unknown model", error(404, "The model `acme-large` does not exist"), "MODEL_NOT_FOUND"],
  ["a cut stream", { text: "half", cut: true }, "PROVIDER_UNREACHABLE"],
  ["a hang", { hang: true }, "SUBAGENT_TIMEOUT"],
];

/** A loopback address at which nothing listens. A connection of this test's holds the port, so no server can take it. */
async function closedPort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const holder = connect({ host: "127.0.0.1", port: server.address().port });
  await once(holder, "connect");
  onTestFinished(() => {
    holder.destroy();
    server.close();
  });
  return { url: `http://127.0.0.1:${holder.localPort}`, requests: [] };
}

describe.each([
  ["claude", "the user's key", undefined],
  ["claude", "a provider", {}],
  ["codex", "the user's key", undefined],
  ["codex", "a provider", {}],
])("%s with %s", (kind, _, provider) => {
  async function meet(turn, mock) {
    const staged = await stage([turn], { kind, provider, mock });
    configureCodex(staged.mock, staged.home);
    const hostEnv = { ...staged.hostEnv, ...(!provider && { ANTHROPIC_API_KEY: CANARY, MOCK_KEY: CANARY }) };
    const result = await staged.run({
      hostEnv,
      env: { CLAUDE_CODE_MAX_RETRIES: "0" },
      timeoutMs: turn.hang ? 1000 : 60_000,
    });
    expect(JSON.stringify(result)).not.toContain(CANARY);
    expect(filesWith(staged.state, CANARY)).toEqual([]);
    return result;
  }

  test("an answer is a success", async () => {
    expect(await meet({ text: "Hello." })).toMatchObject({ ok: true, result: "Hello.", usage: { output_tokens: 20 } });
  });

  test.each(FAULTS)("%s has its code, and leaks no key", async (_, turn, error_code) => {
    expect(await meet(turn)).toMatchObject({ ok: false, error_code });
  });

  test("a refused connection has its code", async () => {
    expect(await meet({}, await closedPort())).toMatchObject({ error_code: "PROVIDER_UNREACHABLE" });
  });
});
