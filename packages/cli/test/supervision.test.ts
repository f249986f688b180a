import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deliveryStates } from "@aw/runner/live";
import { errorCodes, hasProgram, isAlive, note, runFile, until, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";
import { ALLOW_SH, AW, claudeProject, HELD_CALL, isSealed, journal, kinds, liveProject, rules } from "./live-stage.ts";

const STALLED = "process_alive_no_progress";
const cycle = (project, ...flags) => project.json("supervisor", "once", "--stall-after", "1s", ...flags);
const healthOf = ({ runs }, job) => runs.find(({ run }) => run === job.run)?.health;
const untilState = (project, job, state, ...flags) =>
  until(async () => {
    const health = healthOf(await cycle(project, ...flags), job);
    return health?.state === state && health;
  });

test("a stalled run is probed once and left running, a waiting one is not probed, and a slow one is left alone", async () => {
  const project = liveProject();
  const ack = `until f=$(ls "$AW_INBOX" | grep json); do sleep 0.05; done; f=\${f#*-}; ${AW} message ack \${f%.json}; ${note("acked")}`;
  const [stalled, waiting, slow] = await Promise.all([
    project.launchApart("stalled", `${ack}; sleep 600`),
    project.launchApart("waiting", 'printf "Delete it? [y/N] "; sleep 600'),
    project.launchApart("slow", "while :; do echo step; sleep 0.2; done"),
  ]);
  const patient = ["--stall-after", "3s"];
  const before = await untilState(project, stalled, "stalled", ...patient);
  await project.traced("acked");
  await untilState(project, waiting, "waiting", ...patient);

  const after = await cycle(project, ...patient);
  expect(healthOf(after, stalled)).toMatchObject({ state: "stalled", progress_at: before.progress_at });
  expect(healthOf(after, stalled).processes).toBeGreaterThan(0);
  expect([stalled, waiting, slow].map(kinds)).toEqual([[STALLED], ["permission_wait"], []]);
  expect([stalled, waiting, slow].map(rules)).toEqual([["probe"], [], []]);
  expect(
    project
      .told()
      .map(({ reason }) => reason)
      .sort(),
  ).toEqual(["permission_wait", STALLED]);
  expect((await project.aw("status", "stalled")).stdout).toMatch(/running[\s\S]*no progress/);
});

test("two supervisors at once repair, probe and interrupt once each", async () => {
  const project = liveProject();
  const job = await project.launch("stalled", "sleep 600");
  await project.opened(job);
  await project.aw("supervisor", "once");
  writeFileSync(join(project.home, "live", job.run, "status.json"), "{ torn");
  const flags = ["--interval", "5ms", "--stall-after", "1s", "--interrupt-stalled", "--json"];
  const supervisors = [1, 2].map(() => project.start(["supervisor", "run", ...flags]));
  expect(await project.json("wait", "stalled")).toMatchObject({
    error_code: "SUBAGENT_TIMEOUT",
    error_msg: expect.stringContaining("supervisor"),
  });
  for (const supervisor of supervisors) supervisor.kill("SIGINT");
  const printed = (await Promise.all(supervisors)).map(({ stdout }) => stdout).join("\n");

  expect(rules(job)).toEqual(["repair", "probe", "interrupt"]);
  expect(printed.match(/"type":"remediation"/g)).toHaveLength(3);
  expect(kinds(job)).toEqual([STALLED, "timeout"]);
  expect((await project.aw("verify", job.job_id)).exitCode).toBe(0);
});

test("an orphan is sealed, and restarted only on request, once, whoever met it first", async () => {
  const project = liveProject();
  async function orphan(job, word) {
    await project.traced(word);
    process.kill(job.pid, "SIGKILL");
    await until(() => !isAlive(job.pid));
  }
  const script = (name) => `${note(`${name} $AW_ATTEMPT`)}; sleep 600`;
  const left = await project.launch("left", script("left"));
  await orphan(left, "left 1");
  await project.aw("supervisor", "once");
  expect([isSealed(left), kinds(left), rules(left)]).toEqual([true, ["process_missing"], ["finalise"]]);
  expect(project.told()).toMatchObject([{ reason: "process_missing", job: left.job_id }]);

  const first = await project.launch("again", script("again"));
  await orphan(first, "again 1");
  await project.aw("status", "again");
  await Promise.all([1, 2].map(() => project.aw("supervisor", "once", "--restart-orphaned")));
  const second = await project.json("status", "again");
  expect(second).toMatchObject({ status: "running", attempt: 2, retry_of: first.run });
  await orphan(second, "again 2");
  await project.aw("supervisor", "once", "--restart-orphaned");
  expect(rules(second)).toEqual(["restart", "finalise"]);
  expect((await project.json("list")).jobs.map(({ attempt, status }) => `${attempt} ${status}`)).toEqual([
    "1 failed",
    "2 failed",
  ]);
});

test("claude's echo of a probe is no progress, and an interrupt frees it from a call that hangs", async () => {
  const project = await claudeProject([HELD_CALL, { text: "Went another way." }]);
  project.configure(ALLOW_SH);
  const job = await project.launch("work");
  await until(() => existsSync(join(project.dir, "begun")));
  const before = await untilState(project, job, "stalled");
  await until(() => runFile(job, "output.log").includes(journal(job, "messages")[0].message_id));
  expect(healthOf(await cycle(project), job)).toMatchObject({ state: "stalled", progress_at: before.progress_at });

  await until(async () => (await cycle(project, "--interrupt-stalled")) && rules(job).includes("interrupt"));
  expect(await project.json("wait", "work")).toMatchObject({ status: "done", result: "Went another way." });
  expect([...deliveryStates(journal(job, "messages")).values()]).toEqual(["applied", "delivered", "applied"]);
});

test("a board supervises its own agents and commands, and says when it needs a person and when it settles", async () => {
  const project = liveProject();
  project.configure('[supervisor]\ninterval = "50ms"\nstall_after = "1.5s"\ninterrupt = true');
  project.agent("stuck", "[ $AW_ATTEMPT = 2 ] || sleep 600; touch file");
  const result = await project.run({
    tasks: [
      { id: "agent", prompt: "Go.", agent: "stuck", verify: "auto" },
      { id: "command", run: "sleep 600" },
      { id: "slow", run: "for n in $(seq 20); do echo $n; sleep 0.1; done" },
      { id: "gate", gate: "Ship it?", depends_on: ["agent"] },
    ],
  });
  const first = (id) => result.task(id).runs[0];
  expect(["agent", "command", "slow"].map((id) => errorCodes(result.task(id)))).toEqual([
    ["SUBAGENT_TIMEOUT", null],
    ["SUBAGENT_TIMEOUT"],
    [null],
  ]);
  expect(["agent", "command", "slow"].map((id) => rules(first(id)))).toEqual([
    ["probe", "interrupt"],
    ["interrupt"],
    [],
  ]);
  expect(journal(first("slow"), "health")[0]).toMatchObject({ schema: "aw/health/v1", state: "working" });
  expect(result.stderr).toMatch(/needs you +agent +process_alive_no_progress/);
  expect(
    project
      .told()
      .map(({ event, reason, task }) => `${event} ${reason} ${task}`)
      .sort(),
  ).toEqual([
    "needs_person gate gate",
    `needs_person ${STALLED} agent`,
    `needs_person ${STALLED} command`,
    "settled failed null",
  ]);
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);
});

test("a lead that waits for its team is not stalled", async () => {
  const tool = (name, input) => ({ tool: `mcp__aw__wf_task_${name}`, input });
  const project = await claudeProject([
    tool("create", { subject: "Work", verify: "checks", worker: { agent_type: "silent" } }),
    tool("wait", {}),
    { text: "Done." },
  ]);
  project.configure(`${ALLOW_SH}\n[supervisor]\ninterval = "50ms"\nstall_after = "3s"`);
  project.agent("silent", 'until ls "$AW_INBOX" | grep -q json; do sleep 0.05; done; sleep 0.5; touch file');
  const result = await project.json("lead", "Go.", "--check", "true", "--worker", "silent");
  expect(result, result.stderr).toMatchObject({ state: "done" });
  expect([result.tasks[0].runs[0], result.lead.runs[0]].map(kinds)).toEqual([[STALLED], []]);
});

test("a run whose journal is damaged is named, and hides no other", async () => {
  const project = liveProject();
  const jobs = await Promise.all(["damaged", "sound"].map((name) => project.launchApart(name, "sleep 600")));
  await Promise.all(jobs.map(project.opened));
  writeFileSync(join(jobs[0].dir, "remediation.jsonl"), "not JSON\n");
  expect(await project.json("supervisor", "once")).toMatchObject({
    exitCode: 1,
    runs: [{ run: jobs[1].run }],
    faults: [expect.stringContaining(jobs[0].run)],
  });
});

test("a notify command that fails is logged and stops nothing", async () => {
  const project = liveProject();
  writeFileSync(join(project.home, "config.toml"), 'notify = "echo no display >&2; exit 3"');
  project.release("go");
  expect(await project.run({ tasks: [{ id: "a", run: waitFor("go") }] })).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(project.home, "logs/notify.log"), "utf8")).toMatch(/code 3.*no display/);
  expect(existsSync(join(project.home, "live"))).toBe(false);
});

test.each(hasProgram("tmux") ? ["plain", "interactive"] : ["plain"])(
  "a %s run that only prints the probe has made no progress, and one that then says more has",
  async (mode) => {
    const project = liveProject();
    const script = `echo begun; until cat "$AW_INBOX"/*.json 2>/dev/null; do sleep 0.05; done; ${waitFor("go")}; echo more; sleep 600`;
    const job = await project.launch("echo", script, ...(mode === "plain" ? [] : ["--interactive"]));
    const seen = mode === "plain" ? join(job.dir, "output.log") : join(project.home, "live", job.run, "screen.txt");
    const shows = (text) => until(() => existsSync(seen) && readFileSync(seen, "utf8").includes(text));
    await shows("begun");
    const { progress_at } = await untilState(project, job, "stalled");
    await shows("carry on");
    expect(healthOf(await cycle(project), job)).toMatchObject({ state: "stalled", progress_at });
    project.release("go");
    await until(async () => healthOf(await cycle(project), job).progress_at > progress_at);
  },
);

test("an orphan that was sealed long ago is not restarted", async () => {
  const project = liveProject();
  const job = await project.launch("old", `${note("begun")}; sleep 600`);
  await project.traced("begun");
  process.kill(job.pid, "SIGKILL");
  await project.aw("wait", "old");
  const yesterday = new Date(Date.now() - 86_400_000);
  utimesSync(join(project.home, "orphans", `${job.job_id}.${job.run}`), yesterday, yesterday);
  await project.aw("supervisor", "once", "--restart-orphaned");
  expect(await project.json("status", "old")).toMatchObject({ status: "failed", attempt: 1 });
});
