import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, makeProject, note } from "@aw/testkit";
import { expect, test } from "vitest";

const task = (id, more = {}) => ({ id, run: `${note()}; echo ${id} > ${id}`, ...more });
const plan = (...tasks) => ({ concurrency: 1, tasks });
const a = task("a");
const b = task("b", { depends_on: ["a"] });
const c = task("c");

/** Runs the plan, and returns its status with the tasks that really ran. */
async function rerun(project, document, ...args) {
  const before = project.trace().length;
  return { ...(await project.run(document, ...args)), ran: project.trace().slice(before) };
}

test("completed tasks stay completed, also after the branch is merged and deleted", async () => {
  const project = makeProject();
  await project.run(plan(a, b));
  project.git("merge", "-q", "aw/plan");
  project.git("branch", "-d", "aw/plan");
  expect(await rerun(project, plan(a, b, c))).toMatchObject({ state: "done", ran: ["c"] });
  expect(project.commits()).toEqual(["a", "b", "c"]);
});

test("a failed task runs again, with its retries anew", async () => {
  const project = makeProject();
  const document = plan(a, { id: "flaky", run: `${note()}; test $AW_ATTEMPT = 4`, retries: 1 });
  expect((await project.run(document)).state).toBe("failed");
  expect(await rerun(project, document)).toMatchObject({ state: "done", ran: ["flaky", "flaky"] });
});

test.each([
  ["command", { run: `${note()}; echo new > a2` }],
  ["checks", { checks: ["true"] }],
  ["scope", { scope: ["a"] }],
])(
  "a task whose %s changed is redone with its dependents, and the rest land again without running",
  async (part, edit) => {
    const project = makeProject();
    const first = await project.run(plan(a, b, c));
    const result = await rerun(project, plan({ ...a, ...edit }, b, c));

    expect(result).toMatchObject({ state: "done", ran: ["a", "b"] });
    expect(result.task("a").redone_because).toBe(`its ${part} changed`);
    expect(project.commits()).toEqual(["c", "a", "b"]);
    expect(project.files().includes("a")).toBe(part !== "command");
    expect(project.git("for-each-ref", "--points-at", first.tip, "refs/aw/boards")).not.toBe("");
    expect((await project.aw("verify")).exitCode).toBe(0);
  },
);

test("changing a task's limits, or the order of the file, redoes nothing", async () => {
  const project = makeProject();
  const first = await project.run(plan(a, b));
  const result = await rerun(project, { concurrency: 3, tasks: [b, { ...a, retries: 5, timeout: "5m" }] });
  expect(result).toMatchObject({ ran: [], tip: first.tip });
});

test("a removed task leaves the branch", async () => {
  const project = makeProject();
  await project.run(plan(a, c));
  expect(await rerun(project, plan(c))).toMatchObject({ state: "done", ran: [] });
  expect(project.files()).toEqual(["README.md", "c"]);
});

test("a result that no longer lands runs again, and the summary says why", async () => {
  const project = makeProject();
  const appender = { id: "appender", run: `${note()}; echo more >> a` };
  await project.run(plan(a, appender));
  const { stdout } = await project.aw("run", project.plan(plan(appender)));
  expect(project.trace()).toEqual(["a", "appender", "appender"]);
  expect(project.landed("a")).toBe("more");
  expect(stdout).toMatch(/landed +appender .*no longer lands.*conflicts/);
});

test("a new check on the plan is run on every commit, and only what fails it is redone", async () => {
  const project = makeProject();
  await project.run(plan(a, c));
  const result = await rerun(project, { ...plan(a, c), checks: ["test ! -e c"] });
  expect(result.ran).toEqual(["c"]);
  expect(result.task("a").checked).toBe(true);
  expect(errorCodes(result.task("c")).at(-1)).toBe("CHECK_FAILED");
  expect(project.commits()).toEqual(["a"]);
  expect(project.git("log", "-1", "--format=%B", "aw/plan")).not.toContain("unchecked");
});

test("--fresh starts over from HEAD and keeps a ref to the old tip", async () => {
  const project = makeProject();
  const first = await project.run(plan(a));
  project.commit({ later: "later\n" });
  expect(await rerun(project, plan(a), "--fresh")).toMatchObject({ state: "done", ran: ["a"] });
  expect(project.files()).toEqual(["README.md", "a", "later"]);
  expect(project.git("for-each-ref", "--points-at", first.tip, "refs/aw/boards")).not.toBe("");
});

test.each([
  ["the whole state folder", (_, home) => home],
  ["the ledger", (dir) => join(dir, "ledger.jsonl")],
  ["the task log", (dir) => join(dir, "tasks")],
])("losing %s is an error, never a silent fresh start", async (_, victim) => {
  const project = makeProject();
  const first = await project.run(plan(a));
  const [repository] = readdirSync(join(project.home, "boards"));
  rmSync(victim(join(project.home, "boards", repository, "plan"), project.home), { recursive: true });

  expect(await rerun(project)).toMatchObject({ exitCode: 2, ran: [], error: { code: "JOURNAL_MISSING" } });
  expect(await rerun(project, plan(a, b), "--fresh")).toMatchObject({ state: "done", ran: ["a", "b"] });
  expect(project.commits()).toEqual(["a", "b"]);
  expect(project.git("for-each-ref", "--points-at", first.tip, "refs/aw/boards")).not.toBe("");
});

test("a name that another plan file uses is refused, unless that file was moved", async () => {
  const project = makeProject();
  await project.run(plan(a));
  project.write({ "other.yaml": "name: Plan\ntasks: [{ id: x, run: touch x }]\n" });
  const clash = await project.aw("run", "other.yaml");
  expect(clash).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/other\.yaml:1:7 .*used by .*plan\.yaml/) });

  renameSync(project.planFile, join(project.dir, "plan.yaml"));
  expect((await project.json("run")).task("a").runs).toHaveLength(1);
});

test("a repository that was made anew at the same path needs --fresh", async () => {
  const project = makeProject();
  await project.run(plan(a));
  rmSync(join(project.dir, ".git"), { recursive: true });
  project.git("init", "-q");
  project.commit({ other: "other\n" });
  expect(await project.run()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--fresh") });
  expect((await project.run(undefined, "--fresh")).state).toBe("done");
});

test("a board on which nothing stands moves to HEAD, and one that has landed work says that it is behind", async () => {
  const project = makeProject();
  const needy = { id: "needy", run: "cp library copy" };
  await project.run(plan(needy));
  project.commit({ library: "library\n" });
  expect((await project.run()).state).toBe("done");

  project.commit({ later: "later\n" });
  expect((await project.run(plan(needy, a), "--dry-run")).unseen_commits).toBe(1);
  expect((await project.run()).stderr).toMatch(/HEAD has 1 commit that.*--fresh/);
  expect((await project.run(plan({ id: "next", run: "cp later copy" }))).state).toBe("done");
  expect(project.files()).toEqual(["README.md", "copy", "later", "library"]);
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("rewinding commits that the user has merged says so", async () => {
  const project = makeProject();
  await project.run(plan(a, c));
  project.git("merge", "-q", "aw/plan");
  expect((await project.run(plan(a, { ...c, run: "touch d" }))).stderr).toContain("You have merged");
});

test("a misspelt new check discards no result", async () => {
  const project = makeProject();
  await project.run(plan(a, c));
  expect((await project.run({ ...plan(a, c), checks: ["ture"] }, "--dry-run")).tasks).toMatchObject([
    { action: "recheck" },
    { action: "recheck" },
  ]);
  expect(await rerun(project)).toMatchObject({ exitCode: 2, ran: [], stderr: expect.stringContaining('"ture"') });
  expect(await rerun(project, { ...plan(a, c), checks: ["true"] })).toMatchObject({ state: "done", ran: [] });
  expect(project.commits()).toEqual(["a", "c"]);
});

test.each([
  ["a failed task", { id: "t" }, "false", "t"],
  ["a completed task", { id: "t" }, "true", "t"],
  ["an item", { id: "t", for_each: ["x"] }, "false", "t/x"],
  ["a completed fan-out", { id: "t", for_each: ["x"] }, "true", "t"],
])("the note for a retry of %s reaches the task as it was edited, and no later edit", async (_, shape, old, id) => {
  const project = makeProject();
  const listening = (file) => plan({ ...shape, run: `echo "$AW_FEEDBACK" > ${file}` });
  await project.run(plan({ ...shape, run: old, retries: 0 }));
  project.plan(listening("heard"));
  await project.aw("retry", id, "-m", "Mind the gap.");
  expect((await project.run()).state).toBe("done");
  expect(project.landed("heard")).toContain("Mind the gap.");

  await project.run(listening("later"));
  expect(project.landed("later")).not.toContain("Mind the gap.");
});

test("a note that waits for a task's next attempt outlasts a retry of its dependency", async () => {
  const project = makeProject();
  const listener = { id: "b", depends_on: "a", run: 'echo "$AW_FEEDBACK" > heard' };
  await project.run(plan(a, listener));
  project.plan(plan(a, listener, c));
  await project.aw("retry", "b", "-m", "Mind the gap.");
  await project.aw("retry", "a");
  await project.run();
  expect(project.landed("heard")).toContain("Mind the gap.");
});
