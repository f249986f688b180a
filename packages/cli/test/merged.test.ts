import { join } from "node:path";
import { makeProject, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

const lines = (first, last) => [first, ..."bcdefghij", last, ""].join("\n");
const EDIT = { id: "edit", run: `printf '${lines("task", "z")}' > text` };
const ADD = { id: "add", run: "touch added" };
const MERGED = { how: "merged", into: "main" };

async function landed(more = {}) {
  const project = makeProject({ text: lines("a", "z") });
  await project.run({ tasks: [EDIT, ADD], ...more });
  function commit(files) {
    writeFiles(project.dir, files);
    project.git("add", "--all");
    project.git("commit", "-m", "Mine");
  }
  return { ...project, commit, merged: async () => (await project.status()).merged };
}

test("merged work is called merged, and aw merge is suggested again only once more has landed", async () => {
  const project = await landed();
  expect((await project.aw("status")).stdout).toContain("aw merge");
  await project.aw("merge");
  for (const args of [["status"], ["run", project.planFile]]) {
    const { stdout } = await project.aw(...args);
    expect(stdout).toContain("Merged: main has all that landed");
    expect(stdout).not.toContain("aw merge");
  }
  const more = project.plan({ tasks: [EDIT, ADD, { id: "more", run: "touch more" }] });
  expect((await project.aw("run", more)).stdout).toContain("aw merge");
});

test("a merge or a squash by hand counts, whatever follows it, until it is undone", async () => {
  const project = await landed();
  const { git, commit } = project;
  commit({ text: lines("a", "mine"), added: "other" });
  const objects = git("count-objects");
  expect(await project.merged()).toBeNull();
  expect(git("count-objects")).toBe(objects);
  git("rm", "added");
  commit({});
  const start = git("rev-parse", "HEAD");
  const ways = {
    merge: () => git("merge", "--no-edit", "aw/plan"),
    "squash with its own message": () => [git("merge", "--squash", "aw/plan"), commit({})],
    "squash that was reworked": () => {
      git("merge", "--squash", "aw/plan");
      writeFiles(project.dir, { text: "reworked" });
      git("commit", "--all", "--no-edit");
    },
  };
  for (const [way, take] of Object.entries(ways)) {
    take();
    commit({ text: lines("later", "mine") });
    expect(await project.merged(), way).toEqual(MERGED);
    git("reset", "--hard", start);
  }
  expect(await project.merged()).toBeNull();
});

test("the branch that the board started from counts from anywhere, and aw's own never does", async () => {
  const { git, merged, side, start } = await landed();
  git("switch", "aw/plan");
  expect(await merged()).toBeNull();
  git("branch", "--force", "main", "aw/plan");
  git("pack-refs", "--all");
  expect(await merged()).toEqual(MERGED);

  git("branch", "--force", "main", "aw/plan~1");
  git("worktree", "add", "-b", "mine", join(side, "linked"), "aw/plan");
  expect((await start(["status"], { cwd: join(side, "linked") })).stdout).toContain("Merged: mine has");
});

test("separate branches are merged once all of them are, and applied work is called that", async () => {
  const { git, aw, merged } = await landed({ land: "separate" });
  git("merge", "aw/plan-edit");
  expect(await merged()).toBeNull();
  await aw("merge");
  expect(await merged()).toEqual(MERGED);

  git("reset", "--hard", "aw/plan-edit~1");
  await aw("merge", "--apply");
  const { stdout } = await aw("status");
  expect(stdout).toContain("Merged: all that landed was applied to your files");
  expect(stdout).not.toMatch(/aw (merge|pr)/);
});

test("what a person did to squashed work outlasts aw merge and --onto, and no task runs again", async () => {
  const project = await landed();
  const { git, commit } = project;
  git("merge", "--squash", "aw/plan");
  commit({});
  git("rm", "added");
  commit({ text: lines("mine", "z") });
  expect(await project.json("merge")).toMatchObject({ how: "already", commit: git("rev-parse", "HEAD") });

  await project.run({ tasks: [EDIT, ADD, { id: "more", run: "touch more" }] });
  for (const later of ["one", "two"]) {
    commit({ later });
    const { tasks } = await project.run(undefined, "--onto", "main");
    expect(tasks.map(({ runs }) => runs.length)).toEqual([1, 1, 1]);
    expect(git("diff", "--name-only", "main", "aw/plan")).toBe("more");
  }
});

test.each([
  ["a squash that names its runs", (git) => [git("merge", "--squash", "aw/plan"), git("commit", "--no-edit")], {}],
  ["a squash that does not", (git) => [git("merge", "--squash", "aw/plan"), git("commit", "-m", "Mine")], {}],
  ["a merge of commits that a new check rewrites", (git) => git("merge", "aw/plan"), { checks: ["true"] }],
])("after %s, aw merge takes only what has landed since", async (_, take, more) => {
  const project = await landed();
  const { git, commit } = project;
  take(git);
  git("rm", "added");
  commit({ text: lines("mine", "z") });
  const before = git("rev-parse", "HEAD");

  await project.run({ tasks: [EDIT, ADD, { id: "more", run: "touch more" }], ...more });
  expect(await project.json("merge")).toMatchObject({ how: "merge" });
  expect(git("diff", "--name-only", before, "HEAD")).toBe("more");
  expect(git("log", "-1", "--format=%P")).toBe(`${before} ${git("rev-parse", "aw/plan")}`);
});

test("a commit that a person picked out does not stand for those before it", async () => {
  const project = await landed({ concurrency: 1 });
  project.git("cherry-pick", "aw/plan");
  await project.run({ tasks: [EDIT, ADD, { id: "more", run: "touch more" }] });
  await project.json("merge");
  expect(project.git("diff", "HEAD", "aw/plan")).toBe("");
});

test.each([
  ["aw merge", []],
  ["--onto and aw merge", ["--onto", "main"]],
])("a task that undoes squashed work is not taken for merged, and %s brings it in", async (_, onto) => {
  const project = await landed();
  project.git("merge", "--squash", "aw/plan");
  project.commit({});
  await project.run({ tasks: [EDIT, ADD, { id: "undo", run: "rm added" }] });
  expect(await project.merged()).toBeFalsy();
  if (onto.length > 0) await project.run(undefined, ...onto);
  await project.json("merge");
  expect(project.git("ls-files")).toBe("text");
});

test("aw merge --apply takes only what has landed since the last squash or apply", async () => {
  const project = await landed();
  const { git, commit } = project;
  git("merge", "--squash", "aw/plan");
  commit({});
  git("rm", "added");
  commit({ text: lines("mine", "z") });
  const tasks = [EDIT, ADD, { id: "more", run: "touch more debug" }];
  await project.run({ tasks });
  expect(await project.json("merge", "--apply")).toMatchObject({ paths: ["debug", "more"] });
  git("clean", "--force");
  expect(await project.json("merge", "--apply")).toMatchObject({ paths: ["debug", "more"] });
  await project.run({ tasks: [...tasks, { id: "undo", run: "rm debug" }] });
  await project.json("merge", "--apply");
  expect(git("status", "--short")).toBe("?? more");
});
