// Budgets, rate limits and fallbacks.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  claudeEnvironment,
  errorCodes,
  makeProject,
  note,
  processesWith,
  runFile,
  startMockModel,
  until,
  waitFor,
} from "@aw/testkit";
import { expect, test } from "vitest";

const RESULT = { type: "result", subtype: "success", is_error: false, result: "Done.", session_id: "s" };
const say = (event) => `echo '${JSON.stringify({ ...RESULT, ...event })}'`;
const costing = (usd) => ({
  total_cost_usd: usd,
  modelUsage: { m: { inputTokens: 100, outputTokens: 20, costUSD: usd } },
});

/** A stand-in for `claude` that runs `script`. */
function withScriptedClaude(script) {
  const project = makeProject();
  project.write({ "../claude": `#!/bin/sh\n[ "$1" = --version ] && exec echo 2.1.358\n${script}\n` });
  project.configure(
    `[agents.claude]\nkind = "claude"\ncommand = ["${join(project.dir, "../claude")}"]\nsandbox = "off"`,
  );
  return project;
}

/** The real `claude` on a provider of the mock's, at $1 for a million tokens. */
async function onProvider(project, name, script, { provider = "", agent = "" } = {}) {
  const mock = await startMockModel(script);
  project.configure(`[providers.${name}]
base_url = "${mock.url}"
default_model = "acme-large"
secret_backend = "none"
prices = { input = 1, output = 1 }
${provider}
[agents.${name}]
kind = "claude"
provider = "${name}"
profile = "slim"
sandbox = "off"
${agent}`);
  return mock;
}

const withRealClaude = () => makeProject(undefined, { env: claudeEnvironment({ url: "http://127.0.0.1:1" }) });
const answers = (agent, count) =>
  Array.from({ length: count }, (_, id) => ({ id, agent, prompt: `Task ${id}.`, changes: "none", verify: "auto" }));
const limited = (seconds, more) => ({
  status: 429,
  headers: { "retry-after": String(seconds), "x-should-retry": "false" },
  body: { type: "error", error: { type: "rate_limit_error", message: "Usage limit reached." } },
  ...more,
});

test.each([
  ["a prompt", ["-p", "Fix it."]],
  ["a task list", ["../todo.md"]],
])("%s takes its budget from the command line, and keeps it until it is raised or dropped", async (_, source) => {
  const project = withScriptedClaude(say(costing(0.4)));
  project.write({ "../todo.md": "- [ ] Fix it.\n" });
  // The agent changes nothing, so every run has it try again.
  const run = (...flags) => project.json("run", ...source, ...flags);
  expect(await run("--budget-usd", "0.3")).toMatchObject({ exitCode: 1, budget: { usd: 0.3 }, spend: { usd: 0.4 } });
  expect(await run()).toMatchObject({ exitCode: 1, budget: { usd: 0.3 }, spend: { usd: 0.4 } });

  expect((await run("--budget-usd", "0.7")).spend.usd).toBe(0.8);
  expect(await run("--fresh", "--budget-tokens", "9000")).toMatchObject({ budget: { usd: 0.7, tokens: 9000 } });
  expect((await run("--no-budget")).budget).toEqual({ usd: null, tokens: null });
  expect((await run()).budget).toEqual({ usd: null, tokens: null });
});

test("a plan file refuses a budget from the command line, and says where it goes", async () => {
  const project = makeProject();
  for (const flags of [["--budget-usd", "1"], ["--budget-tokens", "1"], ["--no-budget"]]) {
    const refused = await project.run({ tasks: [{ id: "t", run: note() }] }, ...flags);
    expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('write "budget: { usd: 5 }"') });
  }
  expect(project.trace()).toEqual([]);
});

test("spend includes failures and survives a restart; dispatch stops at the cap, and the overshoot is shown", async () => {
  const project = withScriptedClaude(`${note()}; ${say(costing(0.4))}`);
  const plan = { budget: { usd: 1 }, tasks: [{ id: "t", prompt: "Fix.", retries: 1 }] };
  expect((await project.run(plan)).spend).toMatchObject({ usd: 0.8, estimated: false });

  const { exitCode, stdout } = await project.aw("run", project.planFile);
  expect(project.trace()).toHaveLength(3);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/paused +t +BUDGET_EXHAUSTED/);
  expect(stdout).toContain("$1.20 of $1.00");
  expect(stdout).toContain("$0.20 over the budget");
  expect((await project.run()).state).toBe("failed");
  expect(project.trace()).toHaveLength(3);

  await project.run({ ...plan, budget: { usd: 1.5 } });
  expect(project.trace()).toHaveLength(4);
});

test("the live attempts' caps never add up to more than the budget, and commands need none", async () => {
  const project = withScriptedClaude(`${note()}; ${waitFor("go")}; ${say(costing(0.01))}`);
  const running = project.run({
    budget: { usd: 2 },
    concurrency: 5,
    tasks: [...answers("claude", 4), { id: "c", run: note() }],
  });
  await until(() => project.trace().length === 5);
  const runs = (await project.status()).tasks.flatMap((task) => task.runs);
  const caps = runs.map((run) => JSON.parse(runFile(run, "contract.json")).limits.usd);
  project.release("go");
  expect(caps.filter((cap) => cap > 0)).toHaveLength(4);
  expect(caps.reduce((sum, cap) => sum + cap)).toBeLessThanOrEqual(2);
  expect((await running).spend.usd).toBeCloseTo(0.04);
});

test("an attempt that dies unreported is charged its reservation, and the resumed one the difference", async () => {
  const init = JSON.stringify({ type: "system", subtype: "init", session_id: "s" });
  const project = withScriptedClaude(
    `echo '${init}'; ${waitFor("go")}; echo "$@" > "$SIGNALS/args"; ${say(costing(0.3))}`,
  );
  const child = project.aw("run", project.plan({ budget: { usd: 4 }, tasks: answers("claude", 1) }));
  const run = await until(async () => (await project.status()).tasks?.[0].runs[0]);
  await until(
    () => existsSync(join(run.dir, "events.jsonl")) && runFile(run, "events.jsonl").includes('"type":"conversation"'),
  );
  child.kill("SIGKILL");
  await child;
  await until(() => processesWith(project.signals).length === 0);
  expect((await project.aw("diff", "0")).stderr).toContain('"aw run" carries it on');
  project.release("go");

  const result = await project.run();
  const { limits } = JSON.parse(runFile(run, "contract.json"));
  expect(result.tasks[0].runs[0].spend).toMatchObject({ usd: limits.usd, estimated: true });
  expect(project.signal("args")).toContain("--resume");
  expect(result.spend.usd).toBeCloseTo(0.3);
});

test("with no budget, a run that is stopped before it reports is charged its tokens at the provider's prices", async () => {
  const project = withRealClaude();
  const paid = { tool: "Write", input: { file_path: "f", content: "x" }, usage: { input: 500_000, output: 0 } };
  const mock = await onProvider(project, "acme", [paid, { hang: true }]);
  const running = project.run({ tasks: [{ id: "t", agent: "acme", prompt: "Write.", verify: "auto", retries: 0 }] });
  await until(() => mock.requests.filter(({ body }) => body).length === 2);
  await project.aw("stop", "t");
  expect((await running).spend).toMatchObject({ usd: expect.closeTo(0.5), estimated: true });
  expect((await project.aw("report")).stdout).toMatch(/Spent: \$0\.50.*partly estimated/);
});

test("a total that leaves out a run of unknown cost says so wherever it is shown", async () => {
  const init = JSON.stringify({ type: "system", subtype: "init", session_id: "s", model: "m" });
  const project = withScriptedClaude(`echo '${init}'; [ "$AW_ATTEMPT" = 2 ] || exit 1; ${say(costing(0.4))}`);
  const result = await project.run({ tasks: [{ ...answers("claude", 1)[0], retries: 1 }] });
  expect(result).toMatchObject({ state: "done", spend: { usd: 0.4, estimated: true } });
  for (const command of ["status", "report"])
    expect((await project.aw(command)).stdout).toContain("1 run did not report");
  expect((await project.aw("report", "--html")).stdout).toContain("~$0.40");
  expect((await project.aw("stats")).stdout).toContain("leave out 1 run");
});

test("what an agent spent before a kill still counts, though its next report leaves that out", async () => {
  const init = JSON.stringify({ type: "system", subtype: "init", session_id: "s" });
  const usage = { input_tokens: 100, output_tokens: 20 };
  const call = JSON.stringify({ type: "assistant", message: { id: "call", model: "m", usage } });
  const project = withScriptedClaude(`echo '${init}'; echo '${call}'; ${waitFor("go")}; ${say(costing(0.3))}`);
  const child = project.aw("run", project.plan({ budget: { usd: 4 }, tasks: answers("claude", 1) }));
  const run = await until(async () => (await project.status()).tasks?.[0].runs[0]);
  const conversation = await until(
    () => existsSync(join(run.dir, "events.jsonl")) && runFile(run, "events.jsonl").match(/"dir":"(.*?)"/)?.[1],
  );
  await until(() => existsSync(join(conversation, "usage.json")));
  child.kill("SIGKILL");
  await child;
  await until(() => processesWith(project.signals).length === 0);
  project.release("go");

  expect((await project.aw("run", project.planFile)).stdout).toContain("$1.40 off the earlier estimate");
  expect((await project.status()).spend).toMatchObject({ usd: expect.closeTo(0.6), tokens: 240 });
});

test("a retry while the reviewer is paused does not pay the author again", async () => {
  const project = withRealClaude();
  project.agent("author", `${note()}; touch made`);
  const verdict = { tool: "StructuredOutput", input: { verdict: "approve", findings: [] } };
  await onProvider(project, "acme", [limited(600), verdict, { text: "Done." }]);
  const tasks = [{ id: "t", agent: "author", prompt: "Make.", verify: "auto", review: "acme" }];
  expect((await project.run({ on_rate_limit: "stop", tasks })).task("t").phase).toBe("paused");
  expect([(await project.json("retry", "t")).state, project.trace()]).toEqual(["done", ["t"]]);
});

test("a second run says that a new budget waits for the first", async () => {
  const project = makeProject();
  const tasks = [{ id: "t", run: `${note()}; ${waitFor("go")}` }];
  const first = project.run({ tasks });
  await project.traced("t");
  const second = project.aw("run", project.plan({ budget: { usd: 1 }, tasks }));
  let said = "";
  second.stdout.on("data", (chunk) => (said += chunk));
  await until(() => said.includes("apply only once that run has ended"));
  project.release("go");
  expect([(await first).exitCode, (await second).exitCode]).toEqual([0, 0]);
});

test("an agent that outruns its share carries on with its edits while there is budget, and no further", async () => {
  const project = withRealClaude();
  const turn = (n) => ({
    tool: "Write",
    input: { file_path: `f${n}`, content: "x" },
    usage: { input: 100_000, output: 0 },
  });
  const mock = await onProvider(project, "acme", [...Array.from({ length: 12 }, (_, n) => turn(n)), { text: "Done." }]);
  const plan = {
    budget: { usd: 0.55 },
    tasks: [{ id: "t", agent: "acme", prompt: "Write.", verify: "auto", retries: 0 }],
  };

  const stopped = await project.run(plan);
  expect(stopped).toMatchObject({ exitCode: 1, tasks: [{ phase: "paused", error: { code: "BUDGET_EXHAUSTED" } }] });
  expect(stopped.tasks[0].runs.length).toBeGreaterThan(1);
  // One turn costs $0.10.
  expect(mock.requests.filter(({ body }) => body)).toHaveLength(6);
  expect(stopped.spend.usd).toBeCloseTo(0.6);

  expect((await project.run({ ...plan, budget: { usd: 5 } })).state).toBe("done");
  expect(project.files()).toEqual(expect.arrayContaining(["f0", "f11"]));
});

test("a token budget binds too", async () => {
  const project = withScriptedClaude(`${note()}; ${say(costing(0.01))}`);
  const result = await project.run({ budget: { tokens: 300 }, concurrency: 1, tasks: answers("claude", 9) });
  expect(result).toMatchObject({ exitCode: 1, spend: { tokens: 360 } });
  expect(result.task("8").error.code).toBe("BUDGET_EXHAUSTED");
});

test("unknown cost is null, and a dollar budget that cannot be measured is refused", async () => {
  const project = makeProject();
  project.agent("mine", "true");
  expect((await project.run({ tasks: answers("mine", 1) })).spend.usd).toBeNull();
  expect((await project.aw("status")).stdout).toContain("Cost: not reported");
  expect(await project.run({ budget: { usd: 1 }, tasks: answers("mine", 1) })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("cannot be measured"),
  });
});

test("a spent quota pauses dispatch at the first report, uses no retry, and outlives a restart", async () => {
  const project = withRealClaude();
  const mock = await onProvider(project, "acme", [{ text: "Done.", times: 4 }, limited(3600)]);
  const result = await project.run({
    concurrency: 1,
    on_rate_limit: "stop",
    defaults: { retries: 0 },
    tasks: answers("acme", 50),
  });

  expect(result.exitCode).toBe(1);
  expect(result.tasks.map(({ phase }) => phase)).toEqual([...Array(4).fill("completed"), ...Array(46).fill("paused")]);
  expect(result.tasks.flatMap(errorCodes).filter(Boolean)).toEqual(["RATE_LIMITED"]);
  expect(Date.parse(result.task("9").error.retry_at)).toBeGreaterThan(Date.now() + 3_000_000);
  const requests = mock.requests.length;
  expect((await project.aw("run", project.planFile)).stdout).toContain("It resets at");
  expect(mock.requests).toHaveLength(requests);
});

test("by default the board waits for the reset, and then resumes", async () => {
  const project = withRealClaude();
  await onProvider(project, "acme", [limited(2), { text: "Done." }], {
    agent: 'env = { CLAUDE_CODE_MAX_RETRIES = "0" }',
  });
  const result = await project.run({ concurrency: 1, defaults: { retries: 0 }, tasks: answers("acme", 2) });
  const [first, second] = result.task("0").runs;
  expect(result.state).toBe("done");
  expect(errorCodes(result.task("0"))).toEqual(["RATE_LIMITED", null]);
  const { error } = JSON.parse(runFile(first, "outcome.json"));
  expect(Date.parse(second.started_at)).toBeGreaterThanOrEqual(Date.parse(error.retry_at));
});

test("a board that is waiting for a reset stops at --timeout", async () => {
  const project = withRealClaude();
  await onProvider(project, "acme", [limited(3600)]);
  expect(await project.run({ tasks: answers("acme", 1) }, "--timeout", "3s")).toMatchObject({
    exitCode: 124,
    state: "stopped",
  });
});

test.each([
  ["a spent quota", limited(3600)],
  [
    "an empty balance",
    { status: 402, body: { type: "error", error: { type: "billing_error", message: "Insufficient Balance" } } },
  ],
])("on %s, the fallback agent takes over", async (_, refusal) => {
  const project = withRealClaude();
  await onProvider(project, "acme", [refusal], { agent: 'fallback = "spare"' });
  project.agent("spare", note());
  const result = await project.run({ concurrency: 1, defaults: { retries: 0 }, tasks: answers("acme", 3) });
  expect(result.state).toBe("done");
  expect(result.tasks.map(({ runs }) => runs.length)).toEqual([2, 1, 1]);
  expect(project.trace()).toEqual(["0", "1", "2"]);
});

test("a provider's concurrency holds back its own agents, and no others", async () => {
  const project = withRealClaude();
  await onProvider(project, "acme", [{ text: "Done.", delayMs: 200 }], { provider: "concurrency = 1" });
  const result = await project.run({ tasks: [...answers("acme", 3), { id: "command", run: "true" }] });
  const [a, b, c, command] = result.tasks.map(({ runs }) => runs[0]);
  expect(result.state).toBe("done");
  expect([b.started_at >= a.ended_at, c.started_at >= b.ended_at, command.started_at < a.ended_at]).toEqual([
    true,
    true,
    true,
  ]);
});

test("a token budget is refused for an agent that reports no tokens", async () => {
  const project = makeProject();
  project.agent("mine", "true");
  const refused = await project.run({ budget: { tokens: 1000 }, tasks: answers("mine", 1) });
  expect(refused).toMatchObject({ exitCode: 2, error: { message: expect.stringContaining("cannot be counted") } });
  const job = await project.json("subagent", "--agent", "mine", "--prompt", "Go.", "--budget-tokens", "9");
  expect(job).toMatchObject({ exitCode: 2, error_code: "SUBAGENT_BAD_ARGS" });
});
