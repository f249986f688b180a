import { errorCodes, makeProject, startTogether, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";

/** Runs the plan so that all of its tasks start from the same commit. */
const together = async (project, plan) => (await startTogether(project, plan)).running;

test("two tasks that pass alone and break the check together never both land", async () => {
  const project = makeProject();
  const result = await together(project, {
    checks: ["! test -f a -a -f b"],
    tasks: [
      { id: "a", run: "touch a" },
      { id: "b", run: "touch b" },
    ],
  });
  const loser = result.tasks.find((task) => task.worker_failed);
  expect(result.exitCode).toBe(1);
  expect(project.commits()).toHaveLength(1);
  expect(loser.error).toMatchObject({ code: "CHECK_FAILED", message: expect.stringContaining("passed alone") });
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("a check that fails on the merged tree is retried on the new tip, with its output", async () => {
  const project = makeProject();
  const run = 'printf %s "$AW_FEEDBACK" >> "$SIGNALS/told"; test -n "$(ls *.own)" || touch "$AW_TASK_ID.own"';
  const result = await together(project, {
    checks: ['test "$(ls *.own | wc -l)" -eq 1 || { echo two owners; false; }'],
    tasks: ["a", "b"].map((id) => ({ id, run, retries: 1 })),
  });
  expect(result.state).toBe("done");
  expect(project.signal("told")).toContain("two owners");
});

test("two tasks that edit the same line land one after the other, using no retry", async () => {
  const project = makeProject({ list: "start\n" });
  const result = await together(project, {
    tasks: ["a", "b"].map((id) => ({ id, run: 'echo "$(cat list) $AW_TASK_ID" > list' })),
  });
  expect(result.state).toBe("done");
  expect(project.landed("list")).toMatch(/^start (a b|b a)$/);
  expect(result.tasks.flatMap(errorCodes).filter(Boolean)).toEqual(["MERGE_CONFLICT"]);
});

test("a third conflict with no retry left fails with the path", async () => {
  const project = makeProject({ "the list": "start\n" });
  const rival = (n) => ({
    id: `rival-${n}`,
    run: `${waitFor(`slow-${n}`)}; echo ${n} > 'the list'`,
    depends_on: n > 1 ? [`rival-${n - 1}`] : [],
  });
  const landed = (n) =>
    `until git --git-dir=${project.dir}/.git show 'aw/plan:the list' | grep -qx ${n}; do sleep 0.02; done`;
  const slow = {
    id: "slow",
    run: `touch "$SIGNALS/slow-$AW_ATTEMPT"; ${landed("$AW_ATTEMPT")}; echo slow > 'the list'`,
  };
  const result = await project.run({ tasks: [slow, rival(1), rival(2), rival(3)] });
  expect(errorCodes(result.task("slow"))).toEqual(["MERGE_CONFLICT", "MERGE_CONFLICT", "MERGE_CONFLICT"]);
  expect(result.task("slow").error).toMatchObject({
    paths: ["the list"],
    message: expect.stringContaining("the list"),
  });
});

test("every commit on the branch was checked exactly as it stands", async () => {
  const project = makeProject();
  const checks = ['git add -A; git write-tree >> "$SIGNALS/checked"'];
  await together(project, { checks, tasks: ["a", "b", "c", "d", "e"].map((id) => ({ id, run: `touch ${id}` })) });
  const trees = project.git("log", "--format=%T", "main..aw/plan").split("\n");
  expect(trees).toHaveLength(5);
  expect(project.signal("checked").split("\n")).toEqual(expect.arrayContaining(trees));
  expect(project.git("rev-list", "--merges", "aw/plan")).toBe("");
});

test("a change that has already landed makes no second commit", async () => {
  const project = makeProject();
  const result = await together(project, { tasks: ["a", "b"].map((id) => ({ id, run: "echo same > file" })) });
  expect(result.state).toBe("done");
  expect(project.commits()).toHaveLength(1);
});

const grow = (...ids) => ({ tasks: ids.map((id) => ({ id, run: `touch ${id}` })) });

test("the branch stays put while it is checked out, and status gives a cure that works", async () => {
  const project = makeProject();
  await project.run(grow("a"));
  project.git("checkout", "-q", "aw/plan");
  const before = project.git("rev-parse", "HEAD");
  const result = await project.run(grow("a", "b"));

  expect(result.state).toBe("done");
  expect(project.git("rev-parse", "HEAD")).toBe(before);
  expect(project.git("status", "--porcelain")).toBe("");
  project.git(...result.branch_notice.match(/run there: git (.*)/)[1].split(" "));
  expect(project.commits()).toEqual(["a", "b"]);
  expect((await project.status()).branch_notice).toBeNull();
});

test("the branch catches up once nobody is on it", async () => {
  const project = makeProject();
  await project.run(grow("a"));
  project.git("worktree", "add", "-q", `${project.side}/linked`, "aw/plan");
  await project.run(grow("a", "b"));
  expect(project.commits()).toEqual(["a"]);
  project.git("worktree", "remove", `${project.side}/linked`);
  await project.run();
  expect(project.commits()).toEqual(["a", "b"]);
});

test("a branch that a person moved is left alone, and verify names it", async () => {
  const project = makeProject();
  await project.run(grow("a"));
  project.git("checkout", "-q", "aw/plan");
  const mine = project.commit({ mine: "mine\n" });
  project.git("checkout", "-q", "main");
  const result = await project.run(grow("a", "b"));

  expect(project.git("rev-parse", "aw/plan")).toBe(mine);
  expect(project.files(result.tip)).toContain("b");
  expect(await project.aw("verify")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(mine) });
  project.git(...result.branch_notice.match(/again: git (.*)/)[1].split(" "));
  await project.run();
  expect(project.commits()).toEqual(["a", "b"]);
});

test.each([[[]], [["true"]]])("a result whose snapshot cannot get its ref never lands (checks: %j)", async (checks) => {
  const project = makeProject();
  project.git("update-ref", "refs/aw/runs", "HEAD");
  const { tasks } = await project.run({ tasks: [{ id: "a", run: "touch a", checks }] });
  expect(errorCodes(tasks[0])).toEqual(["WORKTREE_FAILED"]);
  expect(project.commits()).toEqual([]);
  expect((await project.aw("verify")).exitCode).toBe(0);
});
