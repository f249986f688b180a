import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, hasProgram, note, runFile, until, waitFor } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scriptLead, team, teamProject, writes } from "./team-stage.ts";

const ids = (tasks) => tasks.map(({ id }) => id);
const child = (status, id) => status.task(id.split("/")[0]).children.find((task) => task.id === id);

test("two teams under a root concurrency of 1 finish, with one worker at a time between them", async () => {
  const alone = 'mkdir "$SIGNALS/busy" && sleep 0.05 && rmdir "$SIGNALS/busy" && echo x >';
  const project = teamProject(`for (const n of [1, 2, 3]) await create(${JSON.stringify(alone)} + team + n);
await settle();`);
  const own = { id: "own", run: `${alone} own` };
  const result = await project.run({ concurrency: 1, tasks: [team("a"), team("b"), own] });
  expect(result.state).toBe("done");
  expect(project.files()).toEqual(["README.md", "a1", "a2", "a3", "b1", "b2", "b3", "own"]);
  expect(project.commits().sort()).toEqual(["a", "b", "own"]);
  expect(ids(result.task("a").children)).toEqual(["a/lead", "a/1", "a/2", "a/3"]);
  expect(result.tasks.flatMap(({ children }) => children.flatMap(errorCodes))).toEqual(Array(8).fill(null));
  expect(project.files("aw/plan--a")).toEqual(expect.arrayContaining(["a1", "a2", "a3"]));
  expect((await project.aw("status")).stdout).toMatch(/^plan: done.*landed +a\/2/s);
  expect((await project.aw("diff", "a/2")).stdout).toContain("+++ b/a2");

  expect((await project.json("retry", "a/2")).error.message).toContain('"aw retry a" has it redone');
  expect((await project.json("run", "--board", "plan--a")).error.message).toContain("aw run --board plan");
  expect((await project.aw("rm", "plan--a")).exitCode).toBe(2);
  const { origins } = await project.json("blame", "a2", "--board", "plan");
  expect(Object.values(origins)).toMatchObject([{ task: "a/2", agent: "shell", landed: true, faults: [] }]);
  const { kept } = await project.json("rm", "plan");
  expect(kept.map(({ kind, name }) => `${kind} ${name}`)).toEqual(
    ["", "--a", "--b"].map((team) => `branch aw/plan${team}`),
  );
  expect(readdirSync(join(project.home, "runs"))).toEqual([]);
});

test("a team starts from the team that it depends on, and binds its result", async () => {
  const project = teamProject(`if (team === "api") await create(${writes("api")});
else await create("cp api copy; printenv AW_INPUT_ROUTE > route");
await settle();
keep(team, prompt);
console.log(JSON.stringify({ route: "/" + team }));`);
  const tasks = [
    team("api", { deliverables: ["A route"] }, { result_schema: { required: ["route"] } }),
    team("web", {}, { inputs: { route: { from: "api", pointer: "/route" } } }),
  ];
  expect((await project.run({ tasks })).state).toBe("done");
  expect([project.landed("copy"), project.landed("route")]).toEqual(["done", "/api"]);
  expect(project.kept("api")).toContain("- A route");
  expect(project.kept("web")).toMatch(/input route, from api\s+```\n\/api/);
});

test("a team's result that fails the root's checks goes back to its lead, on the same board", async () => {
  const project = teamProject(`await create(prompt.includes("CHECK_FAILED") ? ${writes("second")} : ${writes("first")});
await settle();`);
  const result = await project.run({ tasks: [team("a", {}, { checks: ["test -e first -a -e second"] })] });
  expect([errorCodes(result.task("a")), project.trace()]).toEqual([
    ["CHECK_FAILED", null],
    ["first", "second"],
  ]);
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);

  expect((await project.json("retry", "a")).task("a").board).toBe("plan--a-2");
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);
});

test("a lead that finishes with work left over fails its team, and nothing of it lands", async () => {
  const project = teamProject(`await create(${writes("good")}); await create("false"); await settle();`);
  const result = await project.run({ tasks: [team("a", {}, { retries: 0 })] });
  expect([result.state, result.tip]).toEqual(["failed", result.base]);
  expect(result.task("a").error).toMatchObject({
    code: "TEAM_UNFINISHED",
    message: expect.stringContaining("#2 (failed)"),
  });
  expect((await project.aw("report")).stdout).toContain("0 of 1 task completed");
});

test.each([
  [{ budget: { usd: 6 } }, "more usd than can be had: 6, where 5"],
  [{ budget: { concurrency: 5 } }, "more concurrency"],
  [{ checks: ["deploy"] }, "may use only these checks: lint"],
  [{ scope: { writable: "docs/**" } }, "may change only: src/**"],
  [{ agents: ["nobody"] }, 'unknown agent "nobody"'],
])("a team that asks for %j is bad input", async (more, message) => {
  const project = teamProject("");
  const plan = {
    budget: { usd: 5 },
    named_checks: { lint: "true" },
    defaults: { scope: "src/**" },
    tasks: [team("a", more)],
  };
  const { exitCode, stderr } = await project.aw("plan", "validate", project.plan(plan));
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("a lead asks a person and waits, and cannot answer for them", async () => {
  const project = teamProject(`const asked = call("ask", { question: "Tabs?" });
while (!(await call("task_list")).includes("A question"));
const own = [await call("task_update", { task_id: "1", status: "running" }), await call("task_verify", { task_id: "1", approve: true })];
note("asked");
keep("told", [...own, await asked]);`);
  const running = project.run({ tasks: [team("a", {}, { changes: "optional" })] });
  await project.traced("asked");
  expect(child(await project.status(), "a/1")).toMatchObject({ phase: "gate", question: "Tabs?" });
  expect((await project.aw("status")).stdout).toContain("aw approve a/1");
  await project.aw("approve", "a/1", "--note", "Two spaces.");
  expect((await running).state).toBe("done");
  const only = expect.stringContaining("only a person answers");
  expect(project.kept("told")).toEqual([only, only, expect.stringMatching(/says yes. Two spaces.$/)]);
});

test("a root lead makes a team, and messages go down to its worker and up again", async () => {
  const project = teamProject(`const hear = async (word) => { while (!(await call("task_wait")).includes(word)); };
await create('echo ready > "$SIGNALS/ready"; until grep -rq DOWN "$AW_INBOX"; do sleep 0.02; done; $AW message progress UP; touch file');
await call("message_send", { to: "root", text: "LISTENING" });
await hear("DOWN");
while (!fs.existsSync(process.env.SIGNALS + "/ready")) await call("task_wait", { timeout_seconds: 0.05 });
await call("message_send", { to: "1", text: "DOWN" });
await hear("UP");
await call("message_send", { to: "root", text: "UP" });
await settle();`);
  scriptLead(
    project,
    "chief",
    `const hear = async (word) => { while (!(await call("task_wait")).includes(word)); };
const lead = { worker: { agent_type: "boss" } };
keep("greedy", await create("a", { ...lead, team: { budget: { concurrency: 9 } } }));
await create("a", { ...lead, team: { agents: ["shell"] } });
await hear("LISTENING");
await call("message_send", { to: "1", text: "DOWN" });
await hear("UP");
await settle();`,
  );
  const settings = project.plan({ env: { AW: `node ${join(import.meta.dirname, "../dist/aw.js")}` } });
  const flags = [
    "--agent",
    "chief",
    "--board",
    "plan",
    "--settings",
    settings,
    "--worker",
    "boss",
    "--worker",
    "shell",
  ];
  const result = await project.json("lead", "Build it", ...flags);
  expect([result.state, project.files()]).toEqual(["done", ["README.md", "file"]]);
  expect(project.kept("greedy")).toMatch(/^refused.*9, where 4 is the most/);
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);
});

const WAITING = `if (!(await call("task_list")).includes("#1")) await create(${JSON.stringify(`${note("working")}; ${waitFor("go")}; touch file`)});
await settle();`;

test("stopping a team stops its workers, and a retry carries on with its board", async () => {
  const project = teamProject(WAITING);
  const running = project.run({ tasks: [team("a"), { id: "other", run: "true" }] });
  await project.traced("working");
  await project.aw("stop", "a");
  const stopped = await running;
  expect([stopped.task("a").error.code, stopped.task("other").phase]).toEqual(["SUBAGENT_STOPPED", "completed"]);
  expect(child(stopped, "a/1").runs).toMatchObject([{ verdict: "interrupted" }]);
  project.release("go");
  expect((await project.json("retry", "a")).state).toBe("done");
  expect(runFile(child(await project.status(), "a/lead").runs[1], "prompt.md")).toContain("You were interrupted");
});

test("a team that runs past its time is stopped", async () => {
  const project = teamProject(WAITING);
  const result = await project.run({ tasks: [team("a", { budget: { time: "1s" } })] });
  expect(errorCodes(result.task("a"))).toEqual(["SUBAGENT_TIMEOUT"]);
});

test.skipIf(!hasProgram("tmux"))("each team has a window and each worker a pane, also after tmux is lost", async () => {
  const project = teamProject(WAITING);
  const running = project.run({ tasks: [team("a"), team("b")] }, "--tmux");
  await until(() => project.trace().length === 2);
  const { attach } = await project.json("attach", "--board", "plan");
  const socket = attach.slice(1, attach.indexOf("attach-session"));
  const tmux = (...args) => execa("tmux", [...socket, ...args], { reject: false });
  const panes = async () => (await tmux("list-panes", "-a", "-F", "#W #T")).stdout.split("\n").sort().join();
  const expected = "a a/1,a a/lead,b b/1,b b/lead";
  await until(async () => (await panes()).includes(expected));
  await tmux("kill-server");
  await until(async () => (await panes()).includes(expected));
  project.release("go");
  expect((await running).state).toBe("done");
  expect(existsSync(join(project.dir, "file"))).toBe(false);
});
