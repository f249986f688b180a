import { awPath, errorCodes, makeProject, note } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const one = async (project, task, plan = {}) =>
  (await project.run({ ...plan, tasks: [{ id: "t", ...task }] })).task("t");

test.each([
  [["src/**"], "touch src/b src/.hidden", []],
  [["src"], "touch src/b", []],
  [["./src/"], "touch outside", ["outside"]],
  [["src/**"], "rm README.md", ["README.md"]],
  [["src/**"], "mv README.md src/", ["README.md"]],
  [["**", "!src/a"], "echo x >> src/a; touch free", ["src/a"]],
  [["!src/**"], 'touch free "src/new\nline"', ["src/new\nline"]],
  [["(group)/[id].ts"], "mkdir '(group)'; touch '(group)/[id].ts'", []],
])("with the scope %j, `%s` is outside it at %j", async (scope, run, outside) => {
  const task = await one(makeProject({ "README.md": "hello\n", "src/a": "a\n" }), { scope, run });
  expect(errorCodes(task)).toEqual([outside.length > 0 ? "SCOPE_VIOLATION" : null]);
  expect(task.error?.paths ?? []).toEqual(outside);
});

test("`changes: none` refuses any change", async () => {
  const task = await one(makeProject(), { run: "touch x", changes: "none" });
  expect(task.error).toMatchObject({ code: "SCOPE_VIOLATION", paths: ["x"] });
});

test("ignored files that a task left are gone before its checks, and the failure names them", async () => {
  const task = await one(makeProject({ ".gitignore": "dist\n" }), {
    run: "mkdir dist; touch dist/built src; git add -f dist; git commit -qm sneak",
    checks: ["test -f dist/built"],
  });
  expect(task.error).toMatchObject({ code: "CHECK_FAILED", message: expect.stringContaining("dist/") });
});

test("what a check writes reaches neither the branch nor the next task", async () => {
  const project = makeProject({ "README.md": "hello\n", ".gitignore": "dist\n" });
  const result = await project.run({
    checks: [
      "echo junk >> README.md; touch junk dist",
      "test ! -e junk && test -e dist && ! grep junk README.md && touch more",
    ],
    tasks: [
      { id: "a", run: "touch a" },
      { id: "b", run: "ls > b", depends_on: ["a"] },
    ],
  });
  expect(result.state).toBe("done");
  expect(project.landed("b").split("\n")).toEqual(["README.md", "a", "b"]);
  expect(project.landed("README.md")).toBe("hello");
});

test("a check sees the snapshot as HEAD, with none of the task's git settings", async () => {
  const task = await one(makeProject(), {
    run: "echo more >> README.md; git config alias.mine status",
    checks: ['test -z "$(git status --porcelain)"', "git show HEAD:README.md | grep more", "! git config alias.mine"],
  });
  expect(task.status).toBe("completed");
});

test.each([
  ["with no commit", "mkdir lib; cd lib; git init -q; touch f", "lib"],
  [
    "with a commit",
    "mkdir lib; cd lib; git init -q; touch f; git add f; git -c user.name=a -c user.email=a@b commit -qm f",
    "lib",
  ],
  ["in a tracked folder", "cd src; git init -q; touch f", "src"],
])("a nested repository %s fails the task by name, and its files are saved", async (_, run, folder) => {
  const project = makeProject({ "src/a": "a\n" });
  const result = await project.run({
    concurrency: 1,
    tasks: [
      { id: "t", run },
      { id: "next", run: "find . -name .git > found" },
    ],
  });
  expect(result.task("t").error).toMatchObject({ code: "NESTED_REPOSITORY", paths: [folder] });
  expect(project.files(`refs/aw/runs/${result.task("t").runs[0].id}`)).toContain(`${folder}/f`);
  expect(project.landed("found")).toBe("./.git");
});

test("the host runs no hook or filter that a task set up, and none of the user's hooks", async () => {
  const project = makeProject();
  const hook = `#!/bin/sh\necho hook >> ${project.signals}/trace\n`;
  const hooks = ["reference-transaction", "post-index-change", "post-checkout", "pre-commit", "post-commit"];
  project.write(Object.fromEntries(hooks.map((name) => [`.git/hooks/${name}`, hook])));
  const run = `echo '* filter=mine' > .gitattributes; git config filter.mine.clean '${note("filter")}'; git config core.fsmonitor '${note("monitor")}'`;
  expect((await one(project, { run })).status).toBe("completed");
  expect(project.trace()).toEqual([]);
});

test.each([
  ["its git folder", "rm -rf .git; touch x", "completed"],
  ["the whole worktree", 'rm -rf "$PWD"', "verifying"],
])("a task that removes %s harms no other task", async (_, run, status) => {
  const project = makeProject();
  const result = await project.run({
    concurrency: 1,
    tasks: [
      { id: "t", run },
      { id: "next", run: "git status && cp README.md copy" },
    ],
  });
  expect(result.tasks.map((task) => task.status)).toEqual([status, "completed"]);
  expect(project.landed("copy")).toBe("hello");
});

test("modes, pipes and locked folders neither lose a task's work nor reach the next task", async () => {
  const project = makeProject({ "README.md": "hello\n", ".gitignore": "cache\n" });
  const lock =
    "mkdir -p cache/e d/e; touch cache/e/a d/e/a; mkfifo pipe; chmod -R a-w cache; chmod 0 d; chmod 600 README.md";
  const tasks = [
    { id: "a", run: lock },
    { id: "b", run: "ls -ld README.md d d/e/a pipe | cut -c1-10 > modes", depends_on: ["a"] },
  ];
  // Root ignores modes unless it gives that power up.
  const asUser = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--"] : [];
  const [program, ...args] = [
    ...asUser,
    "sh",
    "-c",
    'umask 022; exec "$@"',
    "sh",
    process.execPath,
    awPath,
    "run",
    project.plan({ tasks }),
  ];
  await execa(program, args, { cwd: project.dir, env: project.env, extendEnv: false });
  expect(project.landed("modes").split("\n")).toEqual(["-rw-r--r--", "drwxr-xr-x", "-rw-r--r--"]);
});

test("git in a worktree knows the repository's tags and branches", async () => {
  const project = makeProject();
  project.git("tag", "-am", "One", "v1");
  const task = await one(project, {
    run: "git describe > version",
    checks: ["git diff --name-only main | grep version"],
  });
  expect(task.status).toBe("completed");
  expect(project.landed("version")).toBe("v1");
});

test("the summary says why: the program that is missing, the last output, the files that git ignores", async () => {
  const project = makeProject({ ".gitignore": "dist\n" });
  const tasks = [
    { id: "a", run: ["nosuchprogram"] },
    { id: "b", run: "echo the real reason; exit 3" },
    { id: "c", run: "touch dist" },
  ];
  const { stdout } = await project.aw("run", project.plan({ tasks }));
  for (const cause of [/could not start: .*nosuchprogram/, /│ the real reason/, /git ignores dist/])
    expect(stdout).toMatch(cause);
});

test("a failed node --test is summed up by its failing tests, and its log tells the two tries apart", async () => {
  const project = makeProject({ "a.test.js": 'require("node:test")("dates parse", () => { throw new Error(); });' });
  const tasks = [{ id: "t", run: "touch made", checks: ["node --test --test-reporter=tap"] }];
  const result = await project.run({ fixes_checks: true, tasks });
  expect(result.task("t").error.last_lines).toEqual(["not ok 1 - dates parse"]);
  expect((await project.aw("logs", "t")).stdout.match(/(?<=^── t, attempt 1, )[^:]*/gm)).toEqual([
    "check",
    "check, second try",
  ]);
});

test("a check of several lines goes to the shell as typed, so set -e is its author's to give", async () => {
  const task = await one(makeProject(), {
    run: "touch a",
    checks: ["test -e c\ntest $? = 1\n", "set -e\ntest -e b\ntest -e a\n"],
  });
  expect(task.error).toMatchObject({ code: "CHECK_FAILED", message: expect.stringContaining("test -e b") });
});

test("commands written as a list fail with the cure", async () => {
  const task = await one(makeProject(), { run: ["touch a", "touch b"] });
  expect(task.error.message).toMatch(/one program and its arguments.*&&/);
});
