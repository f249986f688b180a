import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { agentSchema, measuresCost, prepareSubagent, runSubagent } from "@aw/subagent";
import { cleanEnvironment, processesWith, scratch, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { CANARY, newRunId, noBwrap, providerAt, read, sandboxFor, scripted } from "./stage.ts";

const say = (event) => `echo '${JSON.stringify(event)}'`;
const DONE = say({ type: "result", is_error: false, result: "Done.", total_cost_usd: 0.4 });

test("a command agent reads the prompt on stdin and answers on stdout", async () => {
  const request = { cwd: scratch(), hostEnv: cleanEnvironment(), prompt: "x".repeat(200_000) };
  const result = await runSubagent({
    ...request,
    agent: { kind: "command", command: "echo noise >&2; wc -c | tr -d ' '" },
  });
  expect(result).toMatchObject({ ok: true, result: "200000", exit_code: 0, usage: null, total_cost_usd: null });
});

test("a command agent need not read its prompt", async () => {
  expect(await scripted("command", "echo fine", { prompt: "x".repeat(4e6) })).toMatchObject({
    ok: true,
    result: "fine",
  });
});

test("a non-zero exit fails, with what the agent said and no key in it", async () => {
  const result = await scripted("command", "echo broke with sk-abcdefgh12345678 and $MY_TOKEN >&2; exit 3", {
    agent: { env: ["MY_TOKEN"] },
    hostEnv: { ...cleanEnvironment(), MY_TOKEN: CANARY },
  });
  const detail = "broke with [masked] and [masked]";
  expect(result).toMatchObject({ error_code: "SUBAGENT_FAILED", exit_code: 3, retryable: true, detail });
});

test.each([
  ["SUBAGENT_TIMEOUT", { timeoutMs: 50 }, "sleep 600"],
  ["SUBAGENT_STOPPED", { signal: AbortSignal.abort() }, "sleep 600"],
  ["SUBAGENT_OUTPUT_TOO_LARGE", { maxOutputBytes: 1000, timeoutMs: Number.POSITIVE_INFINITY }, "yes"],
  ["FINGERPRINT_MISSING", {}, `echo "error: unknown option '--setting-sources'" >&2; exit 1`],
  ["SUBAGENT_FAILED", {}, "echo no result"],
  ["UNKNOWN_PROVIDER", { agent: { provider: "acme" } }, DONE],
  ["PROVIDER_DISABLED", { provider: providerAt("http://127.0.0.1:1", { enabled: false }) }, DONE],
  ["SANDBOX_UNAVAILABLE", { agent: { sandbox: "required" } }, DONE],
  ["SUBAGENT_BAD_ARGS", { prompt: "x".repeat(9 * 2 ** 20) }, DONE],
  ["SUBAGENT_BAD_ARGS", { resume: "--dangerously-skip-permissions" }, DONE],
  ["SUBAGENT_BAD_ARGS", { cwd: "/no/such/folder" }, DONE],
  ["SUBAGENT_BAD_ARGS", { schema: { type: "nonsense" } }, DONE],
  ["SUBAGENT_BAD_ARGS", { provider: providerAt("http://127.0.0.1:1"), maxBudgetUsd: 1 }, DONE],
])("%s is a result, not an exception (%#)", async (error_code, request, script) => {
  expect(await scripted("claude", script, request)).toMatchObject({ ok: false, error_code });
});

test("nonsense and a missing program are results too", async () => {
  expect(await runSubagent(undefined)).toMatchObject({ error_code: "SUBAGENT_BAD_ARGS" });
  const request = { agent: { kind: "claude" }, prompt: "Go.", cwd: "/", hostEnv: { PATH: scratch(), HOME: scratch() } };
  expect(await runSubagent(request)).toMatchObject({ error_code: "FINGERPRINT_STALE", retryable: false });
});

test("preparing touches nothing, and tells the argv and variables that the run then has", async () => {
  const dir = scratch();
  writeFiles(dir, {
    claude: `#!/usr/bin/env node\nconsole.log(JSON.stringify({ type: "result", result: JSON.stringify([process.argv.slice(1), Object.keys(process.env).filter((name) => !name.startsWith("__")).sort()]) }))`,
  });
  const stateDir = join(dir, "state");
  const prepared = await prepareSubagent({
    agent: { kind: "claude", command: [join(dir, "claude")] },
    provider: providerAt("http://127.0.0.1:1"),
    hostEnv: { ...cleanEnvironment(), ACME_KEY: CANARY, ANTHROPIC_API_KEY: "mine" },
    ...{ prompt: "Go.", cwd: dir, stateDir },
  });
  expect(existsSync(stateDir)).toBe(false);
  expect(JSON.parse((await prepared.run()).result)).toEqual([prepared.argv, prepared.envNames]);
  expect(prepared.envNames).not.toContain("ANTHROPIC_API_KEY");
  expect(prepared.argv.join(" ")).not.toMatch(/dangerously|bypass/);
});

test("a process that stays after its final result is ended, and the result stands", async () => {
  const runId = newRunId();
  const result = await scripted("claude", `${DONE}; sleep 600`, { runId, timeoutMs: Number.POSITIVE_INFINITY });
  expect(result).toMatchObject({ ok: true, result: "Done.", total_cost_usd: 0.4 });
  expect(processesWith(runId)).toEqual([]);
});

test.each([5e6, 40e6])("the result is found after a line of %d bytes", async (size) => {
  const log = join(scratch(), "log");
  const line = `printf '{"type":"user","text":"'; head -c ${size} /dev/zero | tr '\\0' x; echo '"}'`;
  expect(await scripted("claude", `${line}; ${DONE}`, { log })).toMatchObject({ ok: true, result: "Done." });
  expect(statSync(log).size).toBeGreaterThan(size);
});

test("lines of an unexpected shape are passed over", async () => {
  const odd = [{ type: "assistant" }, { type: "assistant", message: { content: 7 } }, null].map(say).join("; ");
  expect(await scripted("claude", `${odd}; echo '{'; ${DONE}`)).toMatchObject({ ok: true });
});

const LIMITED = { type: "result", is_error: true, api_error_status: 429, result: "Limit reached" };

test.each([
  [[{ type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 2e9 } }, LIMITED]],
  [[{ type: "result", is_error: true, result: "Claude AI usage limit reached|2000000000" }]],
])("a usage limit carries its reset (%#)", async (events) => {
  const result = await scripted("claude", events.map(say).join("; "));
  expect(result).toMatchObject({ error_code: "RATE_LIMITED", retry_at: "2033-05-18T03:33:20.000Z" });
});

test.each([
  [403, "余额不足", "INSUFFICIENT_BALANCE"],
  [402, "Payment Required", "INSUFFICIENT_BALANCE"],
  [429, "Quota exceeded for requests per minute", "RATE_LIMITED"],
  [403, "Blocked by Cloudflare", "CODEX_CLOUDFLARE_BLOCKED"],
  [400, "The file does not exist", "PROVIDER_API_ERROR"],
])("a %d saying %s is %s", async (api_error_status, result, error_code) => {
  expect(await scripted("claude", say({ ...LIMITED, api_error_status, result }))).toMatchObject({ error_code });
});

test("any agent's answer is checked against the schema", async () => {
  const schema = { type: "object", properties: { at: { type: "string", format: "date" } } };
  const answer = (at) => scripted("command", say({ at }), { schema });
  expect(await answer("2020-01-01")).toMatchObject({ ok: true, structured_output: { at: "2020-01-01" } });
  expect(await answer("soon")).toMatchObject({ ok: false, detail: expect.stringContaining("answer/at") });
});

test("with persistIo off there is no log", async () => {
  const log = join(scratch(), "log");
  expect(await scripted("command", "echo hi", { log, persistIo: false })).toMatchObject({ result: "hi" });
  expect(existsSync(log)).toBe(false);
});

test("a read-only command agent is refused without a sandbox", async () => {
  const result = await scripted("command", "true", { agent: { profile: "slim-ro" } });
  expect(result).toMatchObject({ error_code: "SANDBOX_UNAVAILABLE" });
});

test.skipIf(noBwrap)("a scripted agent in the temp folder runs in the sandbox", async () => {
  const [cwd, scripts] = [scratch(), scratch()];
  writeFiles(scripts, { "agent.sh": "cat > prompt.txt" });
  const agent = { kind: "command", command: `sh ${scripts}/agent.sh` };
  await runSubagent({ agent, cwd, prompt: "Go.", hostEnv: cleanEnvironment(), sandbox: sandboxFor(cwd) });
  expect(read(cwd, "prompt.txt")).toBe("Go.");
});

test.each([
  [{ kind: "command" }, "command"],
  [{ kind: "command", command: [] }, "command"],
  [{ kind: "claude", modle: "x" }, undefined],
  [{ kind: "claude", tools: ["Read"] }, "tools"],
  [{ kind: "claude", profile: "slim", tools: ["Read", "Read"] }, "tools"],
  [{ kind: "claude", profile: "slim", tools: ["Raed"] }, "tools"],
  [{ kind: "claude", profile: "slim", tools: ["Skill"], skills: false }, "tools"],
  [{ kind: "claude", profile: "slim-ro", tools: ["Write"] }, "tools"],
  [{ kind: "codex", skills: true }, "skills"],
])("the agent %j is refused", (agent, key) => {
  expect(agentSchema.safeParse(agent).error.issues[0].path[0]).toBe(key);
});

test("cost is measured only where a true price is known", () => {
  const prices = { input: 1, output: 2 };
  const acme = providerAt("http://127.0.0.1:1", { fast_model: "acme-small" });
  expect(measuresCost({ kind: "claude" })).toBe(true);
  expect(measuresCost({ kind: "codex" })).toBe(false);
  expect(measuresCost({ kind: "claude" }, acme)).toBe(false);
  expect(measuresCost({ kind: "claude" }, { ...acme, model_prices: { "acme-large": prices } })).toBe(false);
  expect(measuresCost({ kind: "codex" }, { ...acme, prices })).toBe(true);
  expect(measuresCost({ kind: "command", command: "x" }, { ...acme, prices })).toBe(false);
});
