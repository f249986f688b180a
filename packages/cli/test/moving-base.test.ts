import { errorCodes, makeProject, note } from "@aw/testkit";
import { expect, test } from "vitest";

const task = (id, run = `echo ${id} >> ${id}`, more = {}) => ({ id, run: `${note()}; ${run}`, ...more });
const plan = (...tasks) => ({ concurrency: 1, tasks });

test("a plan starts from its base, whatever is checked out, and moves when that is edited", async () => {
  const project = makeProject();
  project.git("tag", "-a", "v1", "-m", "v1");
  project.commit({ later: "later\n" });
  project.write({ dirty: "" });
  const first = await project.run({ ...plan(task("a")), base: "v1" });
  expect([project.files(), first.stderr.includes("uncommitted")]).toEqual([["README.md", "a"], false]);

  await project.run({ ...plan(task("a")), base: "main" });
  expect([project.files(), project.trace()]).toEqual([["README.md", "a", "later"], ["a"]]);
});

test.each(["mian", "--all", "main\nmain", "main:README.md"])(
  "the base %j is refused before anything runs",
  async (ref) => {
    const project = makeProject();
    const refusal = { exitCode: 2, stderr: expect.stringContaining("is no branch, tag or commit") };
    expect(await project.run({ ...plan(task("a")), base: ref })).toMatchObject(refusal);
    expect(await project.run(plan(task("a")), `--onto=${ref}`)).toMatchObject(refusal);
    expect(project.trace()).toEqual([]);
  },
);

test("--onto replays results under their checks, and runs again only those that no longer land", async () => {
  const project = makeProject();
  const checked = task("checked", "ls > checked", { checks: ["test ! -e upstream || grep -q upstream checked"] });
  const first = await project.run(plan(task("clean"), task("clash"), checked));
  const main = project.commit({ clash: "theirs\n", upstream: "" });
  expect((await project.run(undefined, "--onto", "main", "--dry-run")).base).toBe(main);

  const moved = await project.run(undefined, "--onto", "main");
  expect(moved).toMatchObject({ state: "done", base: main });
  expect(project.trace().slice(3)).toEqual(["clash", "checked"]);
  expect(moved.task("clash").redone_because).toMatch(/no longer lands.*conflicts/);
  expect(project.landed("clash")).toBe("theirs\nclash");
  expect(project.git("for-each-ref", "--points-at", first.tip, "refs/aw/boards")).not.toBe("");
  expect((await project.aw("verify")).exitCode).toBe(0);
  expect(await project.run(undefined, "--onto", "main")).toMatchObject({ tip: moved.tip });
});

test.each([
  ["merged", ["merge", "aw/plan"]],
  ["squashed", ["merge", "--squash", "aw/plan"]],
])("results that were %s into the new base are not made again", async (_, merge) => {
  const project = makeProject();
  const tasks = [task("a", "echo 1 > file"), task("b", "echo 2 > file", { depends_on: ["a"] })];
  await project.run(plan(...tasks));
  project.git(...merge);
  project.git("commit", "--allow-empty", ...(merge.includes("--squash") ? ["--no-edit"] : ["-m", "Later"]));
  const moved = await project.run(plan(...tasks, task("c")), "--onto", "main");
  expect([moved.state, project.trace()]).toEqual(["done", ["a", "b", "c"]]);
  expect(project.git("diff", "--name-only", "main", "aw/plan")).toBe("c");
  expect((await project.aw("verify")).exitCode).toBe(0);
});

/** Two agents' tasks, the second on the first, whose work is merged. Each agent runs its prompt's first line. */
async function mergedAgents() {
  const project = makeProject();
  project.agent("shell", 'eval "$(head -1)"');
  const asked = (id, text, more) => ({
    id,
    prompt: `${note()}; echo ${text} > ${id}`,
    agent: "shell",
    verify: "auto",
    ...more,
  });
  const planOf = (a, b) => plan(asked("a", a), asked("b", b, { depends_on: ["a"] }));
  await project.run(planOf("1", "1"));
  project.git("merge", "aw/plan");
  return { project, redo: (a, b) => project.run(planOf(a, b), "--onto", "main", "--redo") };
}

test("a task that is redone as it was written need change nothing if the base has its earlier result", async () => {
  const { project, redo } = await mergedAgents();
  expect([(await redo("2", "1")).state, project.trace()]).toEqual(["done", ["a", "b", "a", "b"]]);
  expect(project.git("diff", "--name-only", "main", "aw/plan")).toBe("a");
  expect((await project.aw("verify")).exitCode).toBe(0);

  const asked = await project.json("retry", "b", "--note", "Do more.");
  expect(errorCodes(asked.task("b")).at(-1)).toBe("NO_CHANGES");
});

test("an edited task that adds nothing to its merged result fails once, and says why", async () => {
  const { project, redo } = await mergedAgents();
  const result = await redo("1", "'1'");
  expect([result.state, project.trace()]).toEqual(["failed", ["a", "b", "b"]]);
  expect(result.task("b").error).toMatchObject({
    code: "NO_CHANGES",
    message: expect.stringContaining("The base already has its earlier result"),
    suggestion: expect.stringContaining("aw retry"),
  });
});

test("a board keeps to the ref that it was moved onto, also when nothing has landed", async () => {
  const project = makeProject();
  project.git("checkout", "-b", "release");
  project.commit({ release: "" });
  project.git("checkout", "main");
  await project.run(plan(task("a", "test $AW_ATTEMPT = 2 && touch a")), "--onto", "release");
  expect((await project.run()).state).toBe("done");
  expect(project.files()).toEqual(["README.md", "a", "release"]);

  project.git("branch", "-D", "release");
  expect((await project.run()).state).toBe("done");
});

test("a board does not move to a base that fails its checks, and goes there once that is cured", async () => {
  const project = makeProject();
  const document = { ...plan(task("a")), checks: ["test ! -s broken"] };
  const first = await project.run(document);
  project.commit({ broken: "yes" });
  const stayed = { exitCode: 1, tip: first.tip, halt: { code: "BASE_BROKEN" } };
  expect(await project.run(document, "--onto", "main")).toMatchObject(stayed);
  expect(await project.run({ ...document, base: "main" })).toMatchObject(stayed);
  expect((await project.aw("verify")).exitCode).toBe(0);

  const base = project.commit({ broken: "" });
  expect(await project.run()).toMatchObject({ state: "done", base });
  expect(project.trace()).toEqual(["a"]);
});
