import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeProject, makeRepo, runFile, scratch } from "@aw/testkit";
import { expect, test } from "vitest";

const files = { "src/a": "a\n", "docs/b": "b\n" };
const plan = { checks: ["git log -1"], tasks: ["x", "y"].map((id) => ({ id, run: `cat src/a docs/b > ${id}` })) };

async function expectLanding(project, cwd = project.dir, git = project.git) {
  const { exitCode, all } = await project.start(["run", project.plan(plan)], { cwd });
  expect(exitCode, all).toBe(0);
  expect(git("show", "aw/plan:y")).toBe("a\nb");
  expect((await project.start(["verify"], { cwd })).exitCode).toBe(0);
}

test("a subfolder is a starting point, and tasks run from the root", () => {
  const project = makeProject(files);
  return expectLanding(project, join(project.dir, "src"));
});

test("a linked worktree is a starting point, with its own HEAD", async () => {
  const project = makeProject({ "src/a": "a\n" });
  project.git("checkout", "-qb", "feature");
  project.commit(files);
  project.git("checkout", "-q", "main");
  project.git("worktree", "add", "-q", join(project.side, "linked"), "feature");
  await expectLanding(project, join(project.side, "linked"));
});

test("a sparse checkout gives whole worktrees", () => {
  const project = makeProject(files);
  project.git("sparse-checkout", "set", "src");
  return expectLanding(project);
});

test("a shallow clone works", () => {
  const project = makeProject({ old: "old\n" });
  project.commit(files);
  const clone = join(project.side, "clone");
  project.git("clone", "-q", "--depth", "1", `file://${project.dir}`, clone);
  return expectLanding(project, clone, (...args) => project.git("-C", clone, ...args));
});

test("a SHA-256 repository works", () =>
  expectLanding(makeProject(undefined, { repo: makeRepo(files, { init: ["--object-format=sha256"] }) })));

test("paths with quotes, spaces and dollars work", () => {
  const odd = join(scratch(), `it's a "dir" $(touch x) é`);
  return expectLanding(
    makeProject(undefined, { repo: makeRepo(files, { dir: join(odd, "repo") }), env: { AW_HOME: join(odd, "state") } }),
  );
});

test("git's variables from a calling hook do not reach the worktrees", async () => {
  const repo = makeRepo(files);
  const index = readFileSync(join(repo.dir, ".git/index"));
  await expectLanding(
    makeProject(undefined, {
      repo,
      env: { GIT_INDEX_FILE: join(repo.dir, ".git/index"), GIT_DIR: join(repo.dir, ".git") },
    }),
  );
  expect(readFileSync(join(repo.dir, ".git/index"))).toEqual(index);
});

test("a run's patch takes its base to its tree, with binaries, renames, modes, links and odd names", async () => {
  const project = makeProject({ old: "a line that stays\n".repeat(20), tool: "echo\n", gone: "gone\n" });
  const run = "head -c 3000 /dev/urandom > blob; mv old 'née \"x\"'; chmod +x tool; ln -s tool link; rm gone";
  const task = (await project.run({ tasks: [{ id: "t", run }] })).task("t");
  const patch = join(project.side, "patch");
  writeFileSync(patch, (await project.start(["diff", "t"], { encoding: "buffer", stripFinalNewline: false })).stdout);
  expect(readFileSync(patch, "utf8")).toBe(runFile(task.runs[0], "patch.diff"));
  project.git("apply", "--index", patch);
  expect(project.git("write-tree")).toBe(project.git("rev-parse", "aw/plan^{tree}"));
});
