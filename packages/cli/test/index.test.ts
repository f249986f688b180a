import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { awPath, claudeEnvironment, makeProject, note, scratch, startMockModel, waitFor } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { jobProject } from "./job-stage.ts";
import { ranProject } from "./review-stage.ts";

test("the index follows runs, boards, reviews and removals by itself, and holds no prompt, answer or reason", async () => {
  const start = makeProject();
  start.agent("coder", 'echo SECRET | tee "$AW_TASK_ID"; test "$AW_TASK_ID$AW_ATTEMPT" != b1');
  const project = await ranProject(
    ["a", "b"].map((id) => ({ id, prompt: "SECRET", agent: "coder", verify: "auto" })),
    {},
    start,
  );
  expect(await project.json("index", "status")).toMatchObject({ state: "stale", unread: 4, runs: 0 });
  expect(await project.json("stats")).toMatchObject({
    rows: [{ agent: "coder", runs: 3, first_try_pass_rate: 0.5, cost_usd: null }],
    freshness: { state: "current" },
  });
  expect((await project.json("index", "query", "tasks", "--task", "b")).rows).toMatchObject([
    { state: "completed", attempts: 2, revision: project.result.task("b").commit },
  ]);

  const { id } = project.runOf("a");
  expect(await project.json("index", "verify", "--review", id)).toMatchObject({
    valid: true,
    review_valid: false,
    exitCode: 1,
  });
  await project.aw("review", "note", "a", "-m", "SECRET");
  expect(await project.json("index", "verify", "--full", "--review", id)).toMatchObject({
    valid: true,
    review_valid: true,
    exitCode: 0,
  });
  expect((await project.aw("index", "query", "runs", "--task", "a", "--since", "30d")).stdout).toMatch(
    /passed .* coder .* note\nThe index is current/,
  );
  expect(readFileSync(join(project.home, "index.sqlite")).includes("SECRET")).toBe(false);

  appendFileSync(join(project.runOf("a").dir, "output.log"), "!");
  writeFileSync(join(project.boardDir, "ledger.jsonl"), " ", { flag: "r+" });
  expect(await project.aw("index", "verify", "--full")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/ledger\.jsonl was changed.*output\.log was changed.*incomplete/s),
  });
  writeFileSync(join(project.boardDir, "ledger.jsonl"), "{", { flag: "r+" });
  await project.aw("rm", "plan");
  expect(await project.json("index", "sql", "SELECT count(*) AS n FROM sources")).toMatchObject({
    rows: [{ n: 0 }],
    freshness: { state: "current" },
  });
});

test("a CSV cell that begins with = stays text, and so do escapes and SQL in a name", async () => {
  const ids = ['=HYPERLINK("x",1)', "\u001b[2J=1", "x' OR '1'='1"];
  const project = await ranProject(ids.map((id) => ({ id, run: "true" })));
  const { stdout } = await project.aw("index", "sql", "SELECT task FROM tasks", "--format", "csv");
  expect(stdout.split("\n")).toEqual(["task", `"'=HYPERLINK(""x"",1)"`, "'=1", ids[2]]);
  expect((await project.aw("index", "query", "runs")).stdout).not.toContain("\u001b");
  expect((await project.json("index", "query", "runs", "--task", ids[2])).rows).toMatchObject([{ task: ids[2] }]);
  for (const args of [["nonsense"], ["errors", "--agent", "x"], ["runs", "--since", "soon"]]) {
    expect((await project.aw("index", "query", ...args)).exitCode).toBe(2);
  }
});

test("without the native module, all but the index works, and the index names the cure", async () => {
  const [project, copy] = [makeProject(), scratch()];
  const installed = (name) => realpathSync(join(awPath, "../../node_modules", name));
  const link = (name, from = installed(name)) => symlinkSync(from, join(copy, "node_modules", name));
  cpSync(join(awPath, ".."), join(copy, "dist"), { recursive: true });
  mkdirSync(join(copy, "node_modules"));
  link("fs-native-extensions");
  const aw = (...args) =>
    execa(process.execPath, [join(copy, "dist/aw.js"), ...args], {
      cwd: project.dir,
      env: project.env,
      extendEnv: false,
      reject: false,
    });
  for (const args of [["run", project.plan({ tasks: [{ id: "a", run: "touch a" }] })], ["merge"]])
    expect((await aw(...args)).exitCode).toBe(0);
  expect(await aw("stats")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("better-sqlite3, which is not installed"),
  });

  for (const name of ["lib", "package.json"])
    cpSync(join(installed("better-sqlite3"), name), join(copy, "node_modules/better-sqlite3", name), {
      recursive: true,
    });
  link("bindings", join(installed("better-sqlite3"), "../bindings"));
  expect((await aw("stats")).stderr).toContain(`npm run install --prefix "${copy}/node_modules/better-sqlite3"`);
  expect((await aw("doctor")).stdout).toMatch(/warning +index .*not built/);
});

test("the checks on the base and the final checks count as no task's run", async () => {
  const project = makeProject();
  project.agent("coder", "touch made");
  await project.run({ checks: ["true"], final_checks: ["true"], tasks: [{ id: "a", prompt: "Go.", agent: "coder" }] });
  expect((await project.json("stats")).rows).toMatchObject([{ agent: "coder", runs: 1 }]);
  expect((await project.json("index", "query", "runs", "--kind", "recheck")).rows).toHaveLength(2);
});

test("a live run's incidents and messages are under its receipt, and only their kinds reach the index", async () => {
  const project = makeProject();
  project.agent("stuck", `SIGNALS=${project.signals}; ${note("started")}; ${waitFor("go")}; exit 127`);
  const running = project.start([
    "run",
    project.plan({ tasks: [{ id: "a", prompt: "Go.", agent: "stuck", retries: 0 }] }),
  ]);
  await project.traced("started");
  await project.aw("steer", "a", "SECRET");
  expect((await project.json("index", "query", "runs")).rows).toMatchObject([
    { task: "a", state: "open", receipt_sha256: null },
  ]);
  project.release("go");
  await running;
  expect((await project.json("index", "query", "incidents", "--agent", "stuck")).rows).toMatchObject([
    { task: "a", kind: "command_not_found", line: 1 },
  ]);
  expect(readFileSync(join(project.home, "index.sqlite")).includes("SECRET")).toBe(false);

  const files = ["incidents.jsonl", "messages.jsonl"].map((name) =>
    join(project.home, "runs", readdirSync(join(project.home, "runs"))[0], name),
  );
  for (const file of files) appendFileSync(file, "{}\n");
  expect((await project.json("verify", "a")).faults).toEqual(
    files.map((file) => ({ file, problem: "was changed after sealing" })),
  );
});

test("aw list --limit shows the newest jobs", async () => {
  const project = jobProject();
  for (const label of ["one", "two", "three"]) await project.subagent("echo", "Hello.", "--label", label);
  expect((await project.json("list", "--limit", "2")).jobs.map(({ label }) => label)).toEqual(["two", "three"]);
});

test("stats and the report give claude's model and cost as the board charged it", async () => {
  const mock = await startMockModel([{ text: "Forty-two." }]);
  const project = makeProject(undefined, { env: claudeEnvironment(mock) });
  const { spend } = await project.run({ tasks: [{ id: "a", prompt: "Answer.", changes: "none", verify: "auto" }] });
  const [row] = (await project.json("stats")).rows;
  expect(row).toMatchObject({
    agent: "claude",
    model: expect.stringMatching(/^claude/),
    cost_usd: expect.closeTo(spend.usd, 7),
  });
  const cost = `$${spend.usd.toFixed(4)}`;
  const { stdout } = await project.aw("report");
  for (const text of [`Spent: ${cost}`, `\`claude\` \`${row.model}\``, `| ${cost} |`]) expect(stdout).toContain(text);
});

test.each([
  [["index", "query", "runs", "--state", "pased"], 'There is no state "pased"'],
  [["index", "query", "runs", "--kind", "tsak"], 'There is no kind "tsak"'],
  [["index", "query", "tasks", "--state", "passed"], 'There is no state "passed"'],
  [["index", "verify", "--review", "nothing"], 'There is no run "nothing"'],
  [["verify", "missing/evidence.tar"], "There is no file missing/evidence.tar"],
])("%j says what there is none of", async (args, message) => {
  expect(await makeProject().aw(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
