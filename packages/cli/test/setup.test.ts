import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, makeProject, note } from "@aw/testkit";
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

test.each([
  ["edits", "touch -r node_modules/version t; echo 9 > node_modules/version; touch -r t node_modules/version"],
  ["adds to", "touch node_modules/planted"],
  ["removes", "rm -r node_modules"],
])("setup runs again, before the checks, when a task %s a kept path", async (_, run) => {
  const project = makeProject(files);
  const result = await project.run({ setup, checks: [...checks, "test ! -e node_modules/planted"], tasks: chain(run) });
  expect(result.state).toBe("done");
  expect(project.trace()).toEqual(["setup", "0", "setup"]);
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
