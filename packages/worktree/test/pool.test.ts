import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { campaign, makeRepo, seeded, until, writeFiles } from "@aw/testkit";
import { merge, WorktreePool } from "@aw/worktree";
import { expect, test } from "vitest";
import { openRepo } from "./open.ts";

function open(files, settings = {}) {
  const repo = makeRepo(files);
  for (const setting of Object.entries(settings)) repo.git("config", ...setting);
  return openRepo(repo);
}

function filesIn(dir) {
  const paths = readdirSync(dir, { recursive: true }).filter(
    (path) => !/^\.git(\/|$)/.test(path) && statSync(join(dir, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path), "utf8")]));
}

test("whatever was done in a worktree, a snapshot holds it and the next lease does not", async () => {
  const start = { ".gitignore": "*.tmp\n", a: "0", "b/a": "0" };
  const { pool, head } = await open(start);
  const random = seeded(5);
  const known = [{ tree: head.tree, files: start }];
  const names = ["a", "b", "c d", "é", "-x", "it's", "x.tmp"];

  for (let round = 0; round < campaign(40, 1000); round++) {
    const { tree, files } = random.pick(known);
    using worktree = await pool.lease(tree);
    expect(filesIn(worktree.path)).toEqual(files);
    await worktree.open(head.id);
    for (let edits = random.int(5); edits > 0; edits--) {
      const top = random.pick(names);
      // Same-sized edits within one second are the ones that git's index could miss.
      const isRewrite =
        files[top] !== undefined && statSync(join(worktree.path, top), { throwIfNoEntry: false })?.isFile();
      if (isRewrite) writeFiles(worktree.path, { [top]: String(random.int(10)) });
      else {
        rmSync(join(worktree.path, top), { recursive: true, force: true });
        writeFiles(worktree.path, { [random.pick([top, `${top}/${random.pick(names)}`])]: String(random.int(10)) });
      }
    }
    if (random.next() < 0.3) continue;
    const left = Object.entries(filesIn(worktree.path)).filter(([path]) => !path.includes(".tmp"));
    const snapshot = await worktree.snapshot(tree);
    known.push({ tree: snapshot.tree, files: Object.fromEntries(left) });
  }
  expect(new Set(known.map(({ tree }) => tree)).size).toBeGreaterThan(10);
});

test("a merge applies only the commit's own change, whatever history the target has", async () => {
  const { repo, repository, head } = await open({ a: "1\n", b: "1\n" });
  const commit = (files) => repository.objects.readCommit(repo.commit(files));
  const first = await commit({ a: "2\n" });
  const second = await commit({ b: "2\n" });
  const { tree } = await merge(repository, second, head.tree);
  expect([repo.git("show", `${tree}:a`), repo.git("show", `${tree}:b`)]).toEqual(["1", "2"]);
  expect(await merge(repository, await commit({ a: "3\n" }), head.tree)).toEqual({ conflicts: ["a"] });
  expect(first.parents).toEqual([head.id]);
});

test("a ref moves only from the value given, and a refusal harms no later update", async () => {
  const { repo, repository, head } = await open();
  const next = repo.commit({ b: "b\n" });
  await repository.refs.update({ ref: "refs/aw/x", to: head.id, from: null });
  await expect(repository.refs.update({ ref: "refs/aw/x", to: next, from: next })).rejects.toMatchObject({
    code: "GIT_FAILED",
  });
  await repository.refs.update({ ref: "refs/aw/x", to: next, from: head.id });
  expect(repo.git("rev-parse", "refs/aw/x")).toBe(next);
});

test("a diff that cannot be taken is an error, never an empty patch", async () => {
  const { repository, head } = await open();
  await expect(repository.diffs.changes(head.tree, "1".repeat(40))).rejects.toMatchObject({ code: "GIT_FAILED" });
});

test("a ref that waits for something moves only after it, and not at all if that fails", async () => {
  const { repo, repository, head } = await open({ a: "0" });
  const refs = () => repo.git("for-each-ref", "--format=%(refname)", "refs/x");
  const update = { ref: "refs/x/a", to: head.id, from: null };
  await expect(repository.refs.updateAfter(Promise.reject(new Error("not written")), update)).rejects.toThrow();
  expect(refs()).toBe("");

  const laterUpdate = Promise.resolve().then(() => repository.refs.update({ ref: "refs/y", to: head.id }));
  await repository.refs.updateAfter(
    laterUpdate.then(() => expect(refs()).toBe("")),
    update,
  );
  expect(refs()).toBe("refs/x/a");
});

test.each([
  ["missing", rmSync],
  ["empty", (file) => writeFileSync(file, "")],
  ["all zeros", (file) => writeFileSync(file, Buffer.alloc(statSync(file).size))],
])("a dead process's files are saved whole though its index is %s", async (_, lose) => {
  const { repo, repository, pool } = await open({ ".gitignore": "*.lock\n" });
  writeFiles(repo.dir, { "tracked.lock": "0" });
  repo.git("add", "--force", "tracked.lock");
  repo.git("commit", "-m", "Track it");
  const { tree } = await repository.objects.readCommit("HEAD");
  const { path, slot } = await pool.lease(tree);
  writeFiles(path, { made: "new" });
  lose(join(slot, "index"));

  const { changes } = await new WorktreePool(repository, join(slot, "..")).adopt(path, tree).snapshot(tree);
  expect(changes).toEqual([{ path: "made", kind: "added" }]);
});

test("a dead process's files are saved whole though its index is behind, and a newer file is now ignored", async () => {
  const { repository, pool, head } = await open({ a: "0" });
  const worktree = await pool.lease(head.tree);
  await worktree.open(head.id);
  writeFiles(worktree.path, { "kept.log": "1" });
  const { tree, commit } = await worktree.commit(head, "Add a log\n");
  await worktree.open(commit);
  writeFiles(worktree.path, { ".gitignore": "*.log\n" });

  const adopted = new WorktreePool(repository, join(worktree.slot, "..")).adopt(worktree.path, tree);
  expect((await adopted.snapshot(tree)).changes).toEqual([{ path: ".gitignore", kind: "added" }]);
});

test("a clean worktree that moves to a tree with a new submodule gets its files", async () => {
  const { repo, repository, pool, head } = await open({ a: "0" });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", makeRepo({ inner: "1" }).dir, "lib");
  repo.git("commit", "-m", "Add it");
  (await pool.lease(head.tree))[Symbol.dispose]();
  using worktree = await pool.lease((await repository.objects.readCommit("HEAD")).tree);
  expect(filesIn(worktree.path)["lib/inner"]).toBe("1");
});

test("a snapshot has every file, and a lease no other, whatever the repository believes of letter case", async () => {
  const start = { a: "0", "d/a": "0" };
  const { pool, head, repo } = await open(start, { "core.ignoreCase": "true" });
  const worktree = await pool.lease(head.tree);
  writeFiles(worktree.path, { A: "1", "D/new": "2" });
  const files = Object.keys(filesIn(worktree.path)).sort();
  const { tree } = await worktree.snapshot(head.tree);
  expect(repo.git("ls-tree", "-r", "--name-only", tree).split("\n")).toEqual(files);
  worktree[Symbol.dispose]();
  expect(filesIn((await pool.lease(head.tree)).path)).toEqual(start);
});

test.each([
  ["git mv cases moved", ["a.ini", "moved/one.log"]],
  ["git mv cases moved; echo more >> moved/one.log; git commit -qam edit", ["a.ini", "moved/one.log"]],
  ["git mv a.ini a.log", ["a.log", "cases/one.log"]],
  ["echo a.ini >> .gitignore; git rm -q --cached a.ini cases/one.log", []],
  ["echo new > new.log; git add --force new.log", ["a.ini", "cases/one.log"]],
  ["echo junk > .git/index", ["a.ini", "cases/one.log"]],
])("of the files that are ignored, a snapshot after `%s` tracks %j", async (script, paths) => {
  const { repo, env, repository, pool } = await open({ ".gitignore": "*.log\n", "a.ini": "a\n" });
  writeFiles(repo.dir, { "cases/one.log": "one\n" });
  repo.git("add", "--force", "cases");
  const head = await repository.objects.readCommit(repo.commit({}));
  using worktree = await pool.lease(head.tree);
  await worktree.open(head.id);
  execFileSync("sh", ["-ec", script], { cwd: worktree.path, env });
  const left = filesIn(worktree.path);
  const { tree } = await worktree.snapshot(head.tree);
  expect(repo.git("ls-tree", "-r", "--name-only", tree).split("\n")).toEqual([".gitignore", ...paths]);
  for (const path of paths) expect(repo.git("show", `${tree}:${path}`)).toBe(left[path].trim());
  expect((await worktree.snapshot(head.tree)).tree).toBe(tree);
});

test.each([
  ["to a new name", "ln a b"],
  ["in place of its equal", "ln -f a twin"],
  ["to a file outside", "ln ../../outside b"],
])("a hard link %s does not carry the next task's edit to another file", async (_, script) => {
  const { env, repository, pool, head } = await open({ a: "same\n", twin: "same\n" });
  using worktree = await pool.lease(head.tree);
  const outside = join(worktree.path, "../../outside");
  writeFileSync(outside, "same\n");
  async function work(base, command) {
    await worktree.open(base.id);
    execFileSync("sh", ["-ec", command], { cwd: worktree.path, env });
    return await worktree.commit(base, "Work\n");
  }
  const linked = await repository.objects.readCommit((await work(head, script)).commit);
  const edited = script.split(" ").at(-1);
  expect(readFileSync(join(worktree.path, edited), "utf8")).toBe("same\n");
  expect((await work(linked, `echo more >> ${edited}`)).changes).toEqual([{ path: edited, kind: "modified" }]);
  expect(readFileSync(outside, "utf8")).toBe("same\n");
});

const STRIP = { "filter.strip.clean": "sed /output/d" };

test.each([
  ["text=auto", "* text=auto", {}, "one\r\n", "one\n"],
  ["eol=crlf", "* text eol=crlf", {}, "one\n", "one\r\n"],
  ["core.eol", "* text", { "core.eol": "crlf" }, "one\n", "one\r\n"],
  ["core.autocrlf=input", "", { "core.autocrlf": "input" }, "one\r\n", "one\n"],
  ["core.autocrlf=true", "", { "core.autocrlf": "true" }, "one\n", "one\r\n"],
  ["a filter", "*.txt filter=strip", STRIP, "one\noutput\n", "one\n"],
])("under %s, a snapshot leaves each file as a checkout of it would", async (_, rule, settings, written, expected) => {
  const { pool, head } = await open({ ".gitattributes": `${rule}\n`, "old.txt": "one\n" }, settings);
  using worktree = await pool.lease(head.tree);
  await worktree.open(head.id);
  writeFiles(worktree.path, { "old.txt": written, "it's new.txt": written });
  expect((await worktree.snapshot(head.tree)).changes).toEqual([{ path: "it's new.txt", kind: "added" }]);
  expect(filesIn(worktree.path)).toMatchObject({ "old.txt": expected, "it's new.txt": expected });
});

test("a file whose name reads like one of git's messages is only a file", async () => {
  const { pool, head } = await open({ ".gitattributes": "* text=auto\n" });
  using worktree = await pool.lease(head.tree);
  await worktree.open(head.id);
  const names = ["a\nwarning: in the working copy of '../beside", "embedded git repository"];
  writeFiles(worktree.path, { "../beside": "kept", [names[0]]: "one\r\n", [names[1]]: "one\r\n" });
  expect((await worktree.snapshot(head.tree)).changes.map(({ path }) => path)).toEqual(names);
  expect(existsSync(join(worktree.path, "../beside"))).toBe(true);
});

/** Runs a script in a worktree at `base`, as a task would, and returns its snapshot and the files that checks would see. */
async function workOn({ env, pool }, base, script) {
  using worktree = await pool.lease(base.tree);
  await worktree.open(base.id);
  execFileSync("sh", ["-ec", script], { cwd: worktree.path, env, stdio: "pipe" });
  return { ...(await worktree.snapshot(base.tree)), files: filesIn(worktree.path) };
}

test.each([".", "sub"])("new attributes in %s reach untouched files, in every worktree", async (folder) => {
  const opened = await open({ "sub/a.bat": "one\n" });
  const { repository, pool, head } = opened;
  const other = await pool.lease(head.tree);
  const { tree, files } = await workOn(opened, head, `echo '*.bat eol=crlf' > ${folder}/.gitattributes`);
  expect(files["sub/a.bat"]).toBe("one\r\n");
  await other.reset(tree);
  expect(filesIn(other.path)).toEqual(files);
  // A later process knows nothing of what the worktrees hold.
  const later = await new WorktreePool(repository, join(other.slot, "..")).lease(head.tree);
  expect(filesIn(later.path)).toEqual({ "sub/a.bat": "one\n" });
});

test.each([
  ["echo '* text' > .gitattributes", [".gitattributes"], "one\r\n"],
  ["echo '* text=auto' > .gitattributes; git add --renormalize .", [".gitattributes", "dos"], "one\n"],
  ["echo '* text=auto' > .gitattributes; printf 'two\\r\\n' > dos; git add .", [".gitattributes", "dos"], "two\r\n"],
])("a file that was committed with CRLF is converted only if the task asks: %s", async (script, paths, content) => {
  const opened = await open({ dos: "one\r\n" });
  const { changes, files, tree } = await workOn(opened, opened.head, script);
  expect(changes.map(({ path }) => path)).toEqual(paths);
  expect(files.dos).toBe(content);
  expect((await workOn(opened, { ...opened.head, tree }, "mkdir empty")).changes).toEqual([]);
});

test("a snapshot expands $Id$ as a checkout would", async () => {
  const opened = await open({ ".gitattributes": "*.c ident\n" });
  const { files, tree } = await workOn(opened, opened.head, "echo '$Id$' > a.c");
  expect(files["a.c"]).toBe(`$Id: ${opened.repo.git("rev-parse", `${tree}:a.c`)} $\n`);
});

test("a task that drops a conversion and renormalises lands its files' bytes, however old they are", async () => {
  const opened = await open({ ".gitattributes": "dos eol=crlf\n", dos: "one\n" });
  const { pool, head, repo } = opened;
  const worktree = await pool.lease(head.tree);
  // Git reads a file again anyway while it is as young as the index.
  utimesSync(join(worktree.path, "dos"), 1, 1);
  await until(() => Date.now() - statSync(join(worktree.path, "dos")).ctimeMs > 1020);
  await worktree.snapshot(head.tree);
  worktree[Symbol.dispose]();
  const { tree } = await workOn(opened, head, "echo > .gitattributes; git add --renormalize .");
  expect(repo.git("cat-file", "-s", `${tree}:dos`)).toBe("5");
});

test("a task that only drops a conversion changes no other file", async () => {
  const opened = await open({ ".gitattributes": "dos eol=crlf\n", dos: "one\n" });
  const { changes, files } = await workOn(opened, opened.head, "rm .gitattributes");
  expect([changes, files]).toEqual([[{ path: ".gitattributes", kind: "deleted" }], { dos: "one\n" }]);
});

test("a snapshot leaves a file in the byte order that a checkout gives", async () => {
  const opened = await open({ ".gitattributes": "*.rc working-tree-encoding=UTF-16\n" });
  const script = String.raw`printf '\376\377\0a' > big.rc; printf '\377\376a\0' > little.rc`;
  const { files } = await workOn(opened, opened.head, script);
  expect(files["big.rc"]).toBe(files["little.rc"]);
});
