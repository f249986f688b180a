// The language that a script is written in, with no board behind it.
import { join } from "node:path";
import { Script } from "node:vm";
import { scratch, writeFiles } from "@aw/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseConfig } from "../src/config/config.ts";
import { Api } from "../src/script/api.ts";
import { withProviderAgents } from "../src/script/request.ts";
import { faultOf } from "../src/script/sandbox.ts";
import { readScript } from "../src/script/source.ts";

const META = 'export const meta = { name: "s", description: "A test" };';
const CONFIG = `
[providers.acme]
base_url = "http://127.0.0.1:1"
default_model = "acme-large"
secret_backend = "none"
[agents.reader]
kind = "claude"
profile = "slim-ro"
tools = ["Read"]
[checks]
unit = "npm test"`;

function read(text) {
  const dir = scratch();
  writeFiles(dir, { "s.js": text });
  return readScript(join(dir, "s.js"), "s.js");
}

/** Each call is answered with its prompt, or fails if that is "fail". */
async function play(body) {
  const [requests, notes] = [[], []];
  const offer = { config: withProviderAgents(parseConfig(CONFIG, "config")), agent: "claude", model: null };
  const workflow = { script: read(`${META}\n${body}`), args: { n: 1 }, budget: { usd: null, tokens: 9 }, offer };
  const api = new Api(workflow, { call: (request) => requests.push(request) - 1, note: (note) => notes.push(note) });
  const sandbox = await api.start();
  for (const [call, { spec }] of requests.entries()) {
    const error = { code: "SUBAGENT_FAILED", message: "It failed.", leaf: "leaf" };
    if (!sandbox.breach)
      sandbox.settle([spec.work.prompt === "fail" ? { call, error } : { call, value: spec.work.prompt }]);
  }
  const { unhandled } = sandbox.breach ? {} : sandbox.looseEnds();
  const fault = sandbox.breach ?? api.fault ?? (unhandled && faultOf(unhandled));
  return { ...api.returned, error: fault?.message, specs: requests.map(({ spec }) => spec), notes };
}

test.each([
  ["return await parallel([() => agent('a'), () => agent('fail'), () => 3, () => { throw 1 }])", ["a", null, 3, null]],
  ["return pipeline(['a', 'fail'], (x) => agent(x), (said, item, n) => [said, item, n])", [["a", "a", 0], null]],
  ["return agent('fail').catch((error) => error.code)", "SUBAGENT_FAILED"],
  ["const late = agent('fail'); await agent('a'); try { await late } catch { return 1 }", 1],
  ["return (await Promise.allSettled([agent('fail')]))[0].status", "rejected"],
  ["return [args.n, budget.total, String(budget.remaining()), budget.tokens_remaining()]", [1, null, "Infinity", 9]],
  ["return [new Date(0).toISOString(), new Date(5) instanceof Date]", ["1970-01-01T00:00:00.000Z", true]],
  [
    "return [typeof process, typeof require, typeof setTimeout, typeof eval, typeof Function].join()",
    "undefined,".repeat(5).slice(0, -1),
  ],
  ["const down = (n) => (n ? down(n - 1) + 1 : 0); return down(1024)", 1024],
  ["const args = 2, log = 3; return args + log // a last line with no end", 5],
  ["class A { x = 2; static async s() { return 1 } async m() { return this.x + await A.s() } }\nreturn new A().m()", 3],
  [
    "const o = { async async(a) { return arguments.length }, f: async x => ({ x }), g: async function () { return 4 } }\nreturn [await o.async(1, 2), await o.f(1), await o.g()]",
    [2, { x: 1 }, 4],
  ],
  [
    "let n = 0; a: for (const x of [1, 2]) for (;;) if (++n) continue a\ndo n++; while (n < 4)\nreturn f(); async function f() { return(await(await(n))) }",
    4,
  ],
  ["async function* g() { yield await agent('a') } for await (const x of g()) return x", "a"],
])("a script can %s", async (body, result) => {
  const { error, ...played } = await play(body);
  expect(error).toBeUndefined();
  expect(played.result).toEqual(result);
});

test.each([
  ["Date.now()", /current time is not available/],
  ["new Date()", /current time is not available/],
  ["new (new Date(0).constructor)()", /current time is not available/],
  ["Math.random()", /Math.random\(\) is not available/],
  ["(() => {}).constructor('return 1')()", /code from text/],
  ["null.x", /TypeError/],
  ["throw 'up'", /It threw up/],
  ["await agent('fail')", /It failed/],
  ["agent('fail')", /It failed/],
  ["agent('fail').then(log)", /It failed/],
  ["['fail'].forEach(async (x) => { await agent(x) })", /It failed/],
  ["Promise.reject(new Error('lost'))", /lost/],
  ["const f = () => f() + 1; f()", /stack overflow/],
  ["const all = []; for (;;) all.push(new Array(1e6).fill(1))", /out of memory/],
  ["let all; for (;;) try { all = { all } } catch {}", /out of memory/],
  ["let text = 'x'; for (;;) text += text", /out of memory/],
  ["await parallel([agent('a')])", /takes functions/],
  ["await parallel([() => pipeline(Array(100001))])", /at most 100000 items/],
  ["agent(' ')", /prompt must be text/],
  ["agent('a', { lable: 'x' })", /unknown key "lable". Did you mean "label"/],
  ["agent('a', { provider: 'acne' })", /Did you mean "acme"/],
  ["agent('a', { agent: 'nobody' })", /"nobody" is not configured/],
  ["agent('a', { checks: ['rm -rf .'] })", /only the names of checks/],
  ["agent('a', { agent: 'reader', profile: 'slim' })", /without the right to write/],
  ["agent('a', { agent: 'reader', tools: ['Bash'] })", /without the tool Bash/],
  ["agent('a', { profile: 'full', tools: ['Read'] })", /do not go with the profile "full"/],
])("%s ends with an error that has its line", async (body, message) => {
  const { error } = await play(`\n${body}\n\n`);
  expect(error).toMatch(message);
  expect(error).toMatch(/^s\.js:3 {2}/);
});

test("a call's options become its task, and null is the same as none", async () => {
  const { specs } = await play(`phase("look"); agent("a", { model: null });
    agent("b", { provider: "acme", model: "strong", checks: "unit", scope: "src/**", timeout: 90, phase: "fix",
      isolation: "worktree", tools: ["Read", "Edit"], skills: false, mcp: false, max_turns: 5, max_budget_usd: 2 });
    agent("c", { profile: "slim-ro" })`);
  expect(specs).toMatchObject([
    { group: "look", changes: "optional", verify: "auto", timeoutMs: 300_000, work: { agent: "claude", model: null } },
    {
      ...{ group: "fix", checks: ["npm test"], verify: "checks", scope: ["src/**"], timeoutMs: 90_000 },
      work: { agent: "claude@acme", maxTurns: 5, maxUsd: 2, overrides: { tools: ["Edit", "Read"], skills: false } },
    },
    { changes: "none" },
  ]);
});

test("a mistake that parallel turns into null is logged with its line", async () => {
  const { notes } = await play("console.warn('n =', { n: 1 });\nawait parallel([() => agent(nothing)])");
  expect(notes.map(({ text }) => text)).toEqual(['n = {"n":1}', expect.stringMatching(/null: s\.js:3 .*nothing/)]);
});

test.each([
  ["return 1", /s\.js:1:1 .*starts with its "meta"/],
  ['const meta = { name: "a" }', /"description" is missing/],
  ['const n = "a";\nconst meta = { name: n, description: "d" }', /s\.js:2:22 .*write its values out/],
  [`${META}\nlet x = ;`, /s\.js:2:9 {2}syntax error/],
  [`${META}\nimport fs from "node:fs"`, /s\.js:2:1 .*no modules/],
  [`${META}\nawait import("node:fs")`, /s\.js:2:7 .*no modules/],
])("%j is refused before it runs", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("a byte-order mark, CRLF and a #! line change nothing", () => {
  const clean = `${META}\nreturn \`a\nb\``;
  expect(read(`\uFEFF${clean.replaceAll("\n", "\r\n")}`)).toEqual(read(clean));
  expect(read(`#!/usr/bin/env -S aw run\n${clean}`).meta.name).toBe("s");
});

test("a script that is stuck in one built-in call is stopped, with its line", async () => {
  const { runInContext } = Script.prototype;
  const hurried = vi.spyOn(Script.prototype, "runInContext").mockImplementation(function (context, { timeout }) {
    return runInContext.call(this, context, { timeout: timeout / 20 });
  });
  onTestFinished(() => hurried.mockRestore());
  const { error } = await play('await 0;\n"a".repeat(2e6).indexOf("a".repeat(1e6) + "b")');
  expect(error).toMatch(/^s\.js:\d+ .*one built-in call/);
});
