import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasProgram, makeProject, makeRepo, note, runFile, scratch, writeFiles } from "@aw/testkit";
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

test.each(["blob:none", "tree:0"])("a partial clone (%s) fetches what its sparse checkout lacks", async (filter) => {
  const project = makeProject({ "src/a": "old\n", "docs/b": "old\n" });
  project.commit(files);
  project.git("config", "uploadpack.allowFilter", "true");
  const clone = join(project.side, "clone");
  project.git("clone", "-q", "--sparse", `--filter=${filter}`, `file://${project.dir}`, clone);
  await expectLanding(project, clone, (...args) => project.git("-C", clone, ...args));
  expect((await project.start(["merge"], { cwd: clone })).exitCode).toBe(0);
  expect(readdirSync(clone).sort()).toEqual([".git", "x", "y"]);
});

test("a linked worktree of a bare repository is a starting point, sparse or not", async () => {
  const project = makeProject(files);
  const [bare, linked] = ["bare.git", "linked"].map((name) => join(project.side, name));
  project.git("clone", "-q", "--bare", project.dir, bare);
  project.git("-C", bare, "worktree", "add", "-q", linked, "main");
  project.git("-C", linked, "sparse-checkout", "set", "src");
  await expectLanding(project, linked, (...args) => project.git("-C", bare, ...args));
});

test("a clone that borrows its objects gives a sandboxed agent their history", async () => {
  const project = makeProject(files);
  const clone = join(project.side, "clone");
  project.git("clone", "-q", "--shared", project.dir, clone);
  project.agent("reader", "git show HEAD:src/a > seen", "auto");
  const tasks = [{ id: "t", agent: "reader", prompt: "Read.", verify: "auto", retries: 0 }];
  const { exitCode, all } = await project.start(["run", project.plan({ tasks })], { cwd: clone });
  expect(exitCode, all).toBe(0);
  expect(project.git("-C", clone, "show", "aw/plan:seen")).toBe("a");
});

test("submodules are there to read, nested ones too, and one is a starting point of its own", async () => {
  const [project, outer, inner] = [makeProject(), makeRepo(files), makeRepo({ deep: "deep\n" })];
  for (const [repo, child] of [
    [outer, inner],
    [project, outer],
  ]) {
    repo.git("submodule", "add", "-q", child.dir, "lib");
    repo.git("commit", "-qm", "Add a submodule");
  }
  project.git("submodule", "update", "-q", "--init", "--recursive");
  const run = "cat lib/src/a lib/lib/deep > seen; git status --short > /dev/null";
  expect((await project.run({ checks: ["test -f lib/lib/deep"], tasks: [{ id: "t", run }] })).state).toBe("done");
  expect([project.landed("seen"), project.git("diff", "--name-only", "main", "aw/plan")]).toEqual(["a\ndeep", "seen"]);
  await expectLanding(project, join(project.dir, "lib"), (...args) => project.git("-C", "lib", ...args));
});

test("no hook runs, in the repository's folder or in the tree", async () => {
  const hooks = "pre-commit commit-msg post-commit post-checkout post-merge reference-transaction post-index-change";
  const project = makeProject(files);
  const refusing = (dir) =>
    hooks.split(" ").map((name) => [`${dir}/${name}`, `#!/bin/sh\ntouch ${project.side}/ran; exit 1`]);
  project.commit(Object.fromEntries(refusing(".husky")));
  project.write(Object.fromEntries(refusing(".git/hooks")));
  writeFiles(project.env.HOME, { ".gitconfig": "[core]\nhooksPath = .husky\n" });
  await expectLanding(project);
  expect((await project.aw("merge")).exitCode).toBe(0);
  expect(existsSync(join(project.side, "ran"))).toBe(false);
});

/** A project that keeps `*.bin` in Git LFS. */
function lfsProject() {
  const project = makeProject();
  project.git("lfs", "install", "--local");
  project.commit({ ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n" });
  project.commit({ "old.bin": "old bytes\n" });
  return project;
}

const withLfs = test.skipIf(!hasProgram("git-lfs"));

withLfs("LFS files are whole in a worktree, land as pointers, and are whole after the merge", async () => {
  const project = lfsProject();
  const tasks = [
    { id: "a", run: "rm old.bin && git checkout -q old.bin && cat old.bin old.bin > a.bin" },
    { id: "b", run: "echo new bytes >> old.bin" },
    { id: "c", run: "cat a.bin old.bin > seen", depends_on: ["a", "b"] },
  ];
  const result = await project.run({ checks: ["grep -q bytes old.bin"], tasks });
  expect(result.state, JSON.stringify(result)).toBe("done");
  expect(project.files()).toEqual([".gitattributes", "README.md", "a.bin", "old.bin", "seen"]);
  for (const file of ["a.bin", "old.bin"]) expect(project.landed(file)).toMatch(/^version https:.*\noid sha256:/);
  expect(project.landed("seen")).toBe(`${"old bytes\n".repeat(3)}new bytes`);
  expect((await project.aw("merge")).exitCode).toBe(0);
  expect(readFileSync(join(project.dir, "old.bin"), "utf8")).toBe("old bytes\nnew bytes\n");
  expect(project.git("status", "--short")).toBe("");
  project.git("lfs", "fsck");
});

withLfs("checks see a whole file where a task wrote an LFS pointer", async () => {
  const tasks = [{ id: "t", run: "git show HEAD:old.bin > copy.bin", checks: ["cmp old.bin copy.bin"] }];
  expect((await lfsProject().run({ tasks })).state).toBe("done");
});

withLfs("a pointer to nothing does not land, and the rest of that attempt is kept", async () => {
  const project = lfsProject();
  const dangling = `git show HEAD:old.bin | sed 's/sha256:.*/sha256:${"0".repeat(64)}/' > new.bin`;
  project.agent("writer", `echo work > notes; if [ $AW_ATTEMPT = 1 ]; then ${dangling}; else echo whole > new.bin; fi`);
  const { state, tasks } = await project.run({ tasks: [{ id: "t", agent: "writer", prompt: "Do.", verify: "auto" }] });
  const [first] = tasks[0].runs;
  expect([state, first.error_code]).toEqual(["done", "WORKTREE_FAILED"]);
  expect(project.git("show", `refs/aw/runs/${first.id}:notes`)).toBe("work");
});

withLfs("a sandboxed agent can ask git about LFS files", async () => {
  const project = lfsProject();
  project.agent("editor", "echo more >> old.bin && git diff --name-only > seen", "auto");
  const result = await project.run({
    tasks: [{ id: "t", agent: "editor", prompt: "Edit.", verify: "auto", retries: 0 }],
  });
  expect(result.state, JSON.stringify(result)).toBe("done");
  expect(project.landed("seen")).toBe("old.bin");
});

withLfs("git-lfs that git has not been told of is refused, since files would land outside it", async () => {
  const project = lfsProject();
  project.git("config", "--remove-section", "filter.lfs");
  const { exitCode, stderr } = await project.run({ tasks: [{ id: "t", run: "echo new > new.bin" }] });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("git lfs install")]);
});

test("a moved repository finds its boards again, and neither a copy nor a newcomer at its old path does", async () => {
  const project = makeProject();
  const tasks = [{ id: "a", run: `${note()}; echo a > a` }];
  await project.run({ tasks });
  const [moved, copy] = ["moved", "copy"].map((name) => join(project.side, name));
  const exitIn = async (cwd, ...args) => (await project.start(args, { cwd })).exitCode;
  cpSync(project.dir, copy, { recursive: true });
  expect(await exitIn(copy, "verify")).toBe(2);

  project.git("pack-refs", "--all");
  renameSync(project.dir, moved);
  const longer = project.plan({ tasks: [...tasks, { id: "b", run: `${note()}; git show HEAD:a > b` }] });
  expect([await exitIn(moved, "run", longer), await exitIn(moved, "verify")]).toEqual([0, 0]);
  expect(project.trace()).toEqual(["a", "b"]);
  expect([await exitIn(copy, "verify"), await exitIn(makeRepo(files, { dir: project.dir }).dir, "verify")]).toEqual([
    2, 2,
  ]);

  renameSync(moved, `${moved}-again`);
  expect(await exitIn(`${moved}-again`, "merge")).toBe(0);
});

test("a list that has never run follows its repository, and not a copy", async () => {
  const project = makeProject();
  await project.aw("task", "add", "Paint the door");
  const [moved, copy] = ["moved", "copy"].map((name) => join(project.side, name));
  const listIn = async (cwd) => (await project.start(["task", "list"], { cwd })).all;
  cpSync(project.dir, copy, { recursive: true });
  expect(await listIn(copy)).toContain("has no board");
  renameSync(project.dir, moved);
  expect(await listIn(moved)).toContain("Paint the door");
  expect(await listIn(copy)).toContain("has no board");
});

test("settings that change what git's own commands print or need do not reach aw", async () => {
  const project = makeProject(files);
  const settings = "[blame]\nignoreRevsFile = .git-blame-ignore-revs\n[color]\nui = always\n[diff]\nnoprefix = true\n";
  writeFiles(project.env.HOME, { ".gitconfig": settings });
  await expectLanding(project);
  expect((await project.aw("merge")).exitCode).toBe(0);
  expect(await project.aw("blame", "x")).toMatchObject({ exitCode: 0 });
});
