import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, makeProject, note, until, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";

const files = { ".gitignore": "node_modules\n.env\n", lock: "1\n" };
const install = `${note("setup")}; mkdir -p node_modules; cp lock node_modules/version`;
const setup = { run: install, inputs: ["lock"], keep: ["node_modules"] };
const checks = ["cmp lock node_modules/version"];
const chain = (...runs) =>
  runs.map((run, n) => ({ id: n, run: `${note()}; ${run}`, depends_on: n > 0 ? [n - 1] : [] }));

test("setup runs once for a worktree, and again when its inputs differ", async () => {
  const project = makeProject(files);
  const result = await project.run({ setup, checks, tasks: chain("touch a", "echo 2 > lock", "touch c") });
  expect(result.state).toBe("done");
  expect(project.trace()).toEqual(["setup", "0", "1", "setup", "2"]);
});

test("the log names what a setup made outside keep, for which it runs again", async () => {
  const project = makeProject(files);
  await project.run({ setup: { ...setup, run: `${install}; touch .env` }, tasks: chain("touch a") });
  const { stdout } = await project.aw("logs", "0");
  expect(stdout).toContain("setup also made .env, so it runs again");
});

test.each([
  ["edits", "touch -r node_modules/version t; echo 9 > node_modules/version; touch -r t node_modules/version"],
  ["removes a file from", "rm node_modules/version"],
  ["replaces", "mv node_modules old; cp -rp old node_modules; rm -r old"],
  ["removes", "rm -r node_modules"],
])("setup runs again, before the checks, when a task %s a kept path", async (_, run) => {
  const project = makeProject(files);
  const result = await project.run({ setup, checks: [...checks, "test ! -e node_modules/planted"], tasks: chain(run) });
  expect(result.state).toBe("done");
  expect(project.trace()).toEqual(["setup", "0", "setup"]);
});

test("what a task or a check adds to a kept path is removed, and setup does not run again", async () => {
  const project = makeProject({ ...files, "packages/a/index.js": "", "packages/b/index.js": "" });
  const run = `${install}; mkdir -p packages/a/node_modules/left packages/b/node_modules`;
  const cache = (dir) => `mkdir ${dir}/.cache && touch ${dir}/.cache/planted`;
  const result = await project.run({
    setup: { run, inputs: ["lock"], keep: ["**/node_modules"] },
    checks: [...checks, `${cache("node_modules")} && ${cache("packages/a/node_modules/left")}`],
    tasks: chain(`${cache("node_modules")}; touch a`, "touch packages/a/new"),
  });
  expect(result.state).toBe("done");
  expect(project.trace()).toEqual(["setup", "0", "1"]);
});

test("a setup given as one string is there for the checks, and nothing it does is committed", async () => {
  const project = makeProject({ ...files, tracked: "as it was\n" });
  const run = `${install}; echo changed > tracked; mkdir out; touch out/by-setup`;
  const result = await project.run({ setup: run, checks, tasks: chain("touch out/by-task", "echo 2 > lock") });
  expect(result.state).toBe("done");
  expect(project.files()).toEqual([".gitignore", "lock", "out/by-task", "tracked"]);
  expect(project.landed("tracked")).toBe("as it was");
});

test("a file that setup made and the task then edited is the task's work", async () => {
  const project = makeProject(files);
  await project.run({ setup: "echo made > generated", tasks: chain("echo edited > generated") });
  expect(project.landed("generated")).toBe("edited");
});

test("what setup makes besides its kept paths is made again for each tree, so no check sees a stale build", async () => {
  const project = makeProject({ ...files, ".gitignore": "node_modules\ndist\n", source: "good\n" });
  const building = { ...setup, run: `${install}; mkdir dist; cp source dist/built` };
  const result = await project.run({
    setup: building,
    checks: ["grep good dist/built"],
    tasks: chain("echo bad > source"),
  });
  expect(errorCodes(result.task("0"))).toEqual(["CHECK_FAILED"]);
});

test("a file that a task adds to a folder of setup's, and stops ignoring, lands", async () => {
  const project = makeProject({ ".gitignore": "gen\n" });
  await project.run({ setup: "mkdir -p gen", tasks: chain(": > .gitignore; touch gen/new") });
  expect(project.files()).toContain("gen/new");
});

test("a copy that cannot be made fails its task, and not the engine", async () => {
  const project = makeProject(files);
  project.write({ ".env": "A=1\n" });
  const result = await project.run({ copy: [".env"], tasks: chain(`rm ${project.dir}/.env`, "true") });
  expect(result.task("1").error).toMatchObject({ code: "SETUP_FAILED", message: expect.stringContaining(".env") });
});

test("secrets that a task prints are masked in all that is stored", async () => {
  const project = makeProject(files, { env: { MY_TOKEN: "canary-from-the-shell" } });
  project.write({ ".env": 'API_KEY="canary-from-a-file"\nCOLOUR=ultramarine\n' });
  const run = "cat .env; echo $MY_TOKEN";
  await project.run({ copy: [".env"], checks: [run], tasks: [{ id: "t", env: ["MY_TOKEN"], run }] });
  const holding = (text) =>
    spawnSync("grep", ["-rl", "--exclude-dir=worktrees", text, project.home], { encoding: "utf8" }).stdout;
  expect(holding("canary-from")).toBe("");
  expect(holding("ultramarine")).toContain("output.log");
});

test("-p installs the repository's packages for its check", async () => {
  const manifest = JSON.stringify({ dependencies: { local: "file:./local" } });
  const project = makeProject({
    ...files,
    "package.json": manifest,
    "local/package.json": '{"name":"local"}',
    "local/index.js": "",
  });
  project.agent("coder", "touch fixed");
  const args = ["run", "-p", "Fix it", "--agent", "coder", "--check", "test -e node_modules/local"];
  expect((await project.aw(...args, "--setup", "")).exitCode).toBe(1);
  expect((await project.aw(...args)).exitCode).toBe(0);
});

test("a failed setup is reported as such, and the task does not run", async () => {
  const project = makeProject(files);
  const result = await project.run({ setup: "echo no network; exit 3", tasks: chain("true") });
  expect(errorCodes(result.task("0"))).toEqual(["SETUP_FAILED"]);
  expect(project.trace()).toEqual([]);
  expect((await project.aw("logs", "0")).stdout).toContain("no network");
});

test("copied and kept paths stay out of commits and evidence, even when a task stops ignoring them", async () => {
  const project = makeProject(files);
  project.write({ ".env": "KEY=canary-value\n", "config/local/secret [1].json": "canary-value" });
  const result = await project.run({
    setup,
    copy: [".env", "config/local/secret [1].json"],
    checks: ["grep -q KEY= .env", "test -s config/local/secret*", ...checks],
    tasks: chain(
      "grep -q KEY= .env; : > .gitignore; echo broken > .env; touch config/local/mine",
      "git add -A; git commit -qm all; touch b",
    ),
  });

  expect(result.state).toBe("done");
  expect(project.files()).toEqual([".gitignore", "b", "config/local/mine", "lock"]);
  expect(project.git("cat-file", "--batch-all-objects", "--batch")).not.toContain("canary-value");
  for (const { dir } of result.tasks.flatMap(({ runs }) => runs)) {
    for (const name of readdirSync(dir)) expect(readFileSync(join(dir, name), "utf8")).not.toContain("canary-value");
  }
  expect(readFileSync(join(project.dir, ".env"), "utf8")).toBe("KEY=canary-value\n");
});

test("the host never writes or deletes through a link that a task made", async () => {
  const project = makeProject({ "sub/a": "a\n" });
  project.write({ "conf/.env": "KEY=1\n" });
  const result = await project.run({
    copy: ["conf/.env"],
    checks: ["true"],
    tasks: [{ id: "t", run: `rm -r conf sub; ln -s "$SIGNALS" conf; ln -s ${project.dir} sub` }],
  });
  expect(result.task("t").worker_failed).toBe(true);
  expect(project.signal(".env")).toBeUndefined();
  expect(project.git("rev-parse", "--git-dir")).toBe(".git");
});

test("a setup that takes a while says so, and its output can be read meanwhile", async () => {
  const project = makeProject();
  const setup = `echo fetching; ${waitFor("go")}`;
  const engine = project.start(["run", project.plan({ setup, tasks: [{ id: "a", run: "true" }] })]);
  let printed = "";
  engine.stdout.on("data", (text) => (printed += text));
  await until(() => /setting up +a +echo fetching/.test(printed));
  expect((await project.aw("logs", "a")).stdout).toContain("fetching");
  project.release("go");
  expect((await engine).exitCode).toBe(0);
});
