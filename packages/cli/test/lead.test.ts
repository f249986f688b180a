// The real `claude` binary as a lead, against a scripted model on loopback.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  awPath,
  claudeEnvironment,
  claudePath,
  configureCodex,
  hasProgram,
  makeProject,
  processesWith,
  startMockModel,
  until,
} from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const GOAL = "GOAL-DIAMOND";
const tool = (name, input = {}) => ({ when: GOAL, tool: `mcp__aw__wf_task_${name}`, input });
const create = (subject, more) =>
  tool("create", { subject, worker: { agent_type: "claude" }, verify: "checks", ...more });
const worker = (when, file, content) => [
  { when, tool: "Write", input: { file_path: file, content } },
  { when, text: `Wrote ${file}.` },
];

const PLANNING = [
  create("WORK-ROOT", { worker: { agent_type: "claude", level: 1 } }),
  create("WORK-LEFT", { depends_on: ["1"], verify: "leader" }),
  create("WORK-RIGHT", { depends_on: ["1"], worker: { agent_type: "claude", level: 3 } }),
  create("WORK-JOIN", { depends_on: ["2", "3"], checks: ["final"] }),
];
const JOURNEY = [
  ...PLANNING,
  tool("wait"),
  tool("verify", { task_id: "2", approve: false, note: "NOTE-REWORK" }),
  tool("wait"),
  tool("verify", { task_id: "2", approve: true }),
  tool("wait"),
  { when: GOAL, text: "All four landed." },
];
// The lead's requests hold the workers' subjects too, so its turns come first and its last one repeats.
const script = (lead) => [
  ...lead.map((turn, index) => (index === lead.length - 1 ? { ...turn, times: 100 } : turn)),
  ...worker("NOTE-REWORK", "left", "reworked\n"),
  ...worker("WORK-ROOT", "root", "root\n"),
  ...worker("WORK-LEFT", "left", "first try\n"),
  ...worker("WORK-RIGHT", "right", "right\n"),
  ...worker("WORK-JOIN", "joined", "joined\n"),
];
const FLAGS = ["--board", "plan", "--check", "test -f root", "--named-check", "final=grep -q reworked left"];

async function withClaude(turns, sandbox = "off") {
  const mock = await startMockModel(script(turns));
  const project = makeProject(undefined, { env: claudeEnvironment(mock) });
  project.configure(`[agents.claude]\nkind = "claude"\nsandbox = "${sandbox}"`);
  const requests = (text) => mock.requests.filter(({ raw }) => raw.includes(text));
  return { project, requests, ofWorker: (text) => requests(text).filter(({ raw }) => !raw.includes(GOAL)) };
}

async function expectDiamond(project, requests) {
  expect(project.files()).toEqual(["README.md", "joined", "left", "right", "root"]);
  expect(project.landed("left")).toBe("reworked");
  expect(requests(GOAL).at(-1).raw).toMatch(/\+first try.*\+reworked.*settled: 4 completed/s);
  expect(await project.json("verify", "plan")).toMatchObject({ ok: true, commits: 4 });
}

test("claude, given aw mcp by its user, creates a diamond, rejects one result and approves the rework", async () => {
  const { project, requests } = await withClaude(JOURNEY);
  const servers = { mcpServers: { aw: { command: process.execPath, args: [awPath, "mcp", ...FLAGS] } } };
  const args = [
    "-p",
    "--strict-mcp-config",
    "--mcp-config",
    JSON.stringify(servers),
    "--allowedTools",
    "mcp__aw",
    "--tools",
    "Read",
  ];
  const { stdout } = await execa(claudePath, args, {
    cwd: project.dir,
    env: project.env,
    extendEnv: false,
    input: GOAL,
  });
  expect(stdout).toContain("All four landed.");
  await expectDiamond(project, requests);
});

test.for(["off", "auto"])(
  "aw lead does the same with the sandbox %s, and its workers get no board tools",
  async (sandbox, { skip }) => {
    skip(sandbox === "auto" && !hasProgram("bwrap"));
    const { project, requests, ofWorker } = await withClaude(JOURNEY, sandbox);
    const result = await project.json("lead", GOAL, ...FLAGS);

    expect(result, result.stderr).toMatchObject({
      exitCode: 0,
      state: "done",
      budget: { usd: 10, tokens: 5_000_000 },
      lead: { phase: "completed" },
    });
    await expectDiamond(project, requests);
    expect(ofWorker("WORK-").some(({ raw }) => raw.includes("wf_task"))).toBe(false);
    expect(requests(GOAL)[0].body.tools.map(({ name }) => name)).not.toContain("Write");
    expect([ofWorker("WORK-ROOT")[0].body.model, ofWorker("WORK-RIGHT")[0].body.model]).toEqual([
      expect.stringContaining("haiku"),
      expect.stringContaining("opus"),
    ]);
    const workers = result.tasks.flatMap(({ runs }) => runs).reduce((sum, { spend }) => sum + spend.usd, 0);
    expect(result.spend.usd).toBeCloseTo(workers + result.lead.runs[0].spend.usd);
    expect((await project.aw("logs", "lead")).stdout).toContain("All four landed.");

    const before = requests(GOAL).length;
    expect((await project.aw("lead", GOAL, ...FLAGS)).exitCode).toBe(0);
    expect(requests(GOAL)).toHaveLength(before);
  },
);

test("a lead that leaves a verdict open ends like aw run: waiting for a person", async () => {
  const { project } = await withClaude([PLANNING[0], PLANNING[1], { when: GOAL, text: "Over to you." }]);
  expect(await project.aw("lead", GOAL, ...FLAGS)).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining("aw approve 2"),
  });
  expect(await project.json("approve", "2")).toMatchObject({ exitCode: 0, state: "done" });
});

test("a lead that is killed leaves nothing running, and resumes its conversation", async () => {
  const { project, requests } = await withClaude([
    PLANNING[0],
    { when: GOAL, hang: true },
    tool("wait"),
    { when: GOAL, text: "Done." },
  ]);
  const child = project.aw("lead", GOAL, ...FLAGS);
  await until(
    async () => requests("Created #1").length > 0 && (await project.status()).tasks[0].status === "completed",
  );
  child.kill("SIGKILL");
  await child;
  await until(() => processesWith(project.env.HOME).length === 0, 5000);
  await project.aw("gc", "--purge");
  expect((await project.aw("status")).stdout).toMatch(/stopped.*Lead: interrupted.*aw lead GOAL-DIAMOND/s);

  expect(await project.json("lead", GOAL, ...FLAGS)).toMatchObject({ exitCode: 0, tasks: [{ runs: [{}] }] });
  expect(requests("You were interrupted")[0].raw).toContain("WORK-ROOT");
});

test("a lead that never stops is stopped by the budget", async () => {
  // On the user's own login only a kill can stop the next call, so the model must take some time, as real ones do.
  const { project } = await withClaude([{ ...tool("list"), delayMs: 500, usage: { input: 10_000, output: 0 } }]);
  const result = await project.json("lead", GOAL, "--budget-tokens", "35000");
  expect(result).toMatchObject({ exitCode: 1, lead: { error: { code: "BUDGET_EXHAUSTED" } } });
  expect(result.spend.tokens).toBeLessThanOrEqual(45_010);
});

test("--plan-only writes a plan that runs, and runs none of it", async () => {
  const { project, ofWorker } = await withClaude([
    ...PLANNING,
    tool("create", { subject: "Ship it?", depends_on: ["4"] }),
    { when: GOAL, text: "Planned." },
  ]);
  expect(await project.json("lead", GOAL, ...FLAGS, "--plan-only")).toMatchObject({
    exitCode: 0,
    file: expect.stringMatching(/\/plan\.yaml$/),
    tasks: 5,
  });
  expect(ofWorker("WORK-")).toEqual([]);
  expect(project.git("branch", "--format=%(refname:short)")).toBe("main");
  expect(readFileSync(join(project.dir, "plan.yaml"), "utf8")).toContain("grep -q reworked left");

  // Its check is for a file that the first task makes.
  expect((await project.json("run", "plan.yaml")).halt.code).toBe("BASE_BROKEN");
  const result = await project.json("run", "plan.yaml", "--fixes-checks");
  expect(result.tasks.map(({ id, phase }) => `${id} ${phase}`)).toEqual([
    "work-root completed",
    "work-left needs_review",
    "work-right completed",
    "work-join blocked",
    "ship-it blocked",
  ]);
  expect((await project.aw("lead", GOAL, ...FLAGS, "--plan-only")).stderr).toContain("exists already");
});

test.skipIf(!hasProgram("bwrap"))(
  "a lead that is a command reaches its board through the relay, and its workers cannot",
  async () => {
    const project = makeProject();
    const call = (id, name, input) =>
      JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: input } });
    const task = call(1, "wf_task_create", { subject: "Look", verify: "auto", worker: { agent_type: "coder" } });
    project.agent(
      "boss",
      `(echo '${task}'; until [ -s reply ]; do sleep 0.05; done) | ${process.execPath} ${awPath} mcp > reply; cat reply`,
      "auto",
    );
    project.agent("coder", "{ ls -d /tmp/aw-lead-*; env | grep AW_LEAD; } > seen; true", "auto");
    const result = await project.json("lead", "Go", "--agent", "boss", "--board", "plan");
    expect(result, result.stderr).toMatchObject({ exitCode: 0, tasks: [{ status: "completed" }] });
    expect(project.landed("seen")).toBe("");
  },
);

test("a board keeps its lead and that lead's model until another is named", async () => {
  const project = makeProject();
  for (const name of ["claude", "boss"]) project.agent(name, `echo "${name} on $AW_MODEL."`);
  const says = async (...flags) => (await project.aw("lead", "Go", ...flags)).stdout.match(/│ (.*)/)[1];
  expect(await says("--agent", "boss", "--model", "big")).toBe("boss on big.");
  expect(await says()).toBe("boss on big.");
  expect(await says("--agent", "claude")).toBe("claude on .");
  expect(await says()).toBe("claude on .");
});

test("a lead that adds no task has failed, its words are shown, and its board is kept for it", async () => {
  const { project, requests } = await withClaude([{ when: GOAL, text: "I cannot do this." }]);
  const lead = (goal) => project.aw("lead", goal, "--board", "plan");
  expect(await lead(GOAL)).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/I cannot do this.*NO_TASKS/s) });
  expect(await lead("Something else")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("another goal") });
  const before = requests(GOAL).length;
  await lead(GOAL);
  expect(requests(GOAL).length).toBeGreaterThan(before);
});

test("a lead that leaves dispatch paused ends as waiting for a person", async () => {
  const pause = { when: GOAL, tool: "mcp__aw__wf_dispatch_pause", input: { paused: true } };
  const { project } = await withClaude([pause, PLANNING[0], { when: GOAL, text: "Paused." }]);
  expect((await project.aw("lead", GOAL, ...FLAGS)).exitCode).toBe(3);
  expect((await project.json("run", "--board", "plan")).state).toBe("done");
  await project.aw("merge");
  expect((await project.aw("gc", "--prune")).stdout).toMatch(/removed.*plan/);
});

test("codex can lead, and on its own login its tokens are charged", async () => {
  const call = (name, input = {}) => ({ namespace: "mcp__aw", tool: `wf_task_${name}`, input });
  const work = { subject: "Work", worker: { agent_type: "mine" }, verify: "auto" };
  const mock = await startMockModel([call("create", work), call("wait"), { text: "It landed." }]);
  const project = makeProject(undefined, { env: claudeEnvironment(mock) });
  Object.assign(project.env, configureCodex(mock, project.env.HOME));
  project.agent("mine", "touch made");
  const result = await project.json("lead", GOAL, "--agent", "codex", "--board", "plan");
  expect(result).toMatchObject({ state: "done", spend: { tokens: 360 } });
  expect(project.files()).toContain("made");
});
