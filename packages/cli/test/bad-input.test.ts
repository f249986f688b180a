import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeProject, makeRepo, scratch } from "@aw/testkit";
import { execaSync } from "execa";
import { expect, test } from "vitest";

const FIRST = "tasks:\n  - id: first\n    run: touch first\n";

/** A PATH with git and a shell, and no agent. */
function barePath() {
  const bin = scratch();
  for (const name of ["git", "sh"]) symlinkSync(execaSync("sh", ["-c", `command -v ${name}`]).stdout, join(bin, name));
  return bin;
}

test.each([
  [
    "a cycle",
    "  - id: a\n    run: x\n    depends_on: [b]\n  - { id: b, run: x, depends_on: [a] }\n",
    /plan\.yaml:6:17 .*a → b → a\. Remove/,
  ],
  [
    "a missing dependency",
    "  - id: a\n    run: x\n    depends_on: [frist]\n",
    /plan\.yaml:6:18 .*"frist".*Did you mean "first"\?/,
  ],
  ["a duplicate id", "  - id: first\n    run: x\n", /plan\.yaml:4:9 .*duplicate id "first".*Rename/],
  [
    "a misspelt key",
    "  - id: a\n    run: x\n    depend_on: [first]\n",
    /plan\.yaml:6:5 .*"depend_on".*Did you mean "depends_on"\?/,
  ],
  [
    "an unknown agent",
    "  - id: a\n    prompt: x\n    agent: cluade\n",
    /plan\.yaml:6:12 .*"cluade".*Did you mean "claude"\?/,
  ],
  [
    "a task's key on the plan",
    "agent: codex\n",
    /plan\.yaml:4:1 .*"agent" here\. Put it on a task, or under "defaults"/,
  ],
  ["the plan's key on a task", "    setup: npm ci\n", /plan\.yaml:4:5 .*"setup" here\. Put it at the top/],
  ["no claude on PATH", "  - id: a\n    prompt: x\n", /plan\.yaml:4:5 .*claude is not on PATH.*npm install/],
  ["a file to copy that is missing", "copy: [.env]\n", /plan\.yaml:4:8 .*"\.env" does not exist.*Create it/],
  ["a kept path that git tracks", "setup: { run: x, keep: README.md }\n", /plan\.yaml:4:24 .*git tracks "README\.md"/],
])("%s exits 2 before anything runs, with file, line and cure", async (_, rest, message) => {
  const project = makeProject(undefined, { env: { PATH: barePath() } });
  project.write({ "plan.yaml": FIRST + rest });
  expect(await project.aw("run", "plan.yaml")).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
  expect(await project.json("run", "--detach")).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringMatching(message) },
  });
  expect(existsSync(join(project.home, "runs"))).toBe(false);
  expect(project.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});

test("outside a repository, run says how to make one, and validate still works with no agent installed", async () => {
  const project = makeProject(undefined, { env: { PATH: barePath() } });
  const plan = project.plan({ tasks: [{ id: "t", prompt: "Work." }] });
  const outside = { cwd: scratch() };
  expect(await project.start(["run", plan], outside)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("git init"),
  });
  expect((await project.start(["plan", "validate", plan], outside)).exitCode).toBe(0);
});

test("a repository with no commit is told to make one", async () => {
  const project = makeProject(undefined, { repo: makeRepo(null) });
  expect(await project.run({ tasks: [{ id: "t", run: "true" }] })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/no commit yet.*git commit/),
  });
});

test("commits are by the user, or by aw where git has no identity", async () => {
  const project = makeProject();
  const author = () => project.git("log", "-1", "--format=%an <%ae>", "aw/plan");
  await project.run({ tasks: [{ id: "t", run: "touch x" }] });
  expect(author()).toBe("aw <aw@localhost>");
  project.git("config", "user.name", "Zoë");
  project.git("config", "user.email", "zoe@example.com");
  await project.run(undefined, "--fresh");
  expect(author()).toBe("Zoë <zoe@example.com>");
});

test.each([
  [["rnu"], /Did you mean run/],
  [["run"], /no plan\.yaml here.*aw init/],
  [["run", "missing.yaml"], /missing\.yaml does not exist/],
  [["run", "fix the parser"], /aw run -p 'fix the parser'/],
  [["run", "README.md"], /has no tasks\. A checklist has/],
  [["validate"], /Did you mean "aw plan validate"/],
  [["init", "plan.json"], /aw init plan\.yaml/],
  [["run", "--concurrency", "0"], /whole number above 0/],
  [["run", "--timeout", "soon"], /--timeout must be a time/],
  [["run", "-p", "fix", "it"], /quote it all/],
  [["run", "-p", " "], /"prompt" is empty/],
  [["run", "--check", "true"], /go with -p/],
  [["status"], /No plan has been run/],
  [["approve"], /Missing required argument/],
  [["logs", "t"], /no task "t"/],
])("aw %j exits 2 with the cause, also as JSON", async (args, message) => {
  const result = await makeProject().json(...args);
  expect(result).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
    error: { message: expect.stringMatching(message) },
  });
});

test.each([
  [{ "package.json": '{"scripts":{"test":"vitest"}}', "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ "package.json": '{"scripts":{"test":"node --test"}}', "package-lock.json": "" }, "npm test"],
  [
    { "package.json": '{"scripts":{"test":"echo \\"Error: no test\\" && exit 1"}}', Makefile: "check:\n" },
    "make check",
  ],
  [{ "Cargo.toml": "" }, "cargo test"],
  [{ "README.md": "" }, null],
])("init writes a valid plan for %j, with the check %j", async (files, check) => {
  const project = makeProject(files);
  expect(await project.json("init")).toMatchObject({ exitCode: 0, file: join(project.dir, "plan.yaml"), check });
  expect((await project.json("plan", "validate", "plan.yaml")).settings.checks).toEqual(check ? [check] : []);

  project.write({ "plan.yaml": "mine" });
  expect((await project.aw("init")).exitCode).toBe(2);
  expect(readFileSync(join(project.dir, "plan.yaml"), "utf8")).toBe("mine");
});

test("doctor warns of what is missing, and fails on what keeps any plan from running", async () => {
  const project = makeProject(undefined, { env: { PATH: barePath() } });
  const { exitCode, findings } = await project.json("doctor");
  expect(exitCode).toBe(0);
  expect(findings).toContainEqual({
    name: "agent claude",
    level: "warning",
    detail: expect.stringContaining("npm install"),
  });
  project.configure("[agents.broken");
  expect(await project.aw("doctor")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/error +configuration .*config\.toml:1/),
  });
});

test("a plan is found or named however it was nearly typed, and a task has a status of its own", async () => {
  const project = makeProject({
    "plan.yml": "tasks: [{id: a, run: echo no; false}, {id: b, run: x, depends_on: a}]",
    "sub/file": "",
  });
  expect((await project.aw("run")).exitCode).toBe(1);
  const said = await Promise.all([
    project.aw("run", "plan"),
    project.start(["run"], { cwd: join(project.dir, "sub") }),
    project.aw("help", "task", "add"),
    project.aw("init", "new/plan.yaml"),
    project.aw("status", "a"),
    project.aw("status", "b"),
  ]);
  const expected = [
    /mean plan\.yml/,
    /\.\.\/plan\.yml/,
    /^Usage: aw task add/,
    /^Wrote/,
    /failed +a .*│ no/s,
    /waits for a/,
  ];
  expect(said.map(({ all }) => all)).toEqual(expected.map((text) => expect.stringMatching(text)));
});
