// What people's settings, their environment and other git processes do to git's answers.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cleanEnvironment, makeRepo, scratch, writeFiles } from "@aw/testkit";
import {
  captureCheckout,
  Depot,
  gitVersion,
  hasUncommittedChanges,
  LinkedWorktrees,
  mergeIntoCheckout,
  readBaseline,
  resolveCommit,
  Trees,
  WorktreePool,
} from "@aw/worktree";
import { expect, test } from "vitest";
import { openRepo } from "./open.ts";

// CI runs this file again with the newest git.
const hasReftable = (await gitVersion(process.env)).localeCompare("2.48", "en", { numeric: true }) >= 0;
const REF_FORMATS = hasReftable ? ["files", "reftable"] : ["files"];
const repoWith = (format) => makeRepo(undefined, { init: hasReftable ? [`--ref-format=${format}`] : [] });

test("a name that git does not know is missing, however many words it has", async () => {
  const { repository, head } = await openRepo(makeRepo());
  for (const name of ["my branch", "my new branch", "a commit 9", ":/no such subject"]) {
    expect(await resolveCommit(repository, name)).toBeUndefined();
  }
  expect(await resolveCommit(repository, "main")).toEqual(head);
});

test("new files and edits in a submodule are uncommitted changes, whatever git status is set to hide", async () => {
  const [repo, env] = [makeRepo(), cleanEnvironment()];
  repo.git("submodule", "add", "--quiet", makeRepo().dir, "lib");
  repo.git("commit", "--quiet", "--message", "Add lib");
  repo.git("config", "status.showUntrackedFiles", "no");
  repo.git("config", "diff.ignoreSubmodules", "all");
  for (const path of ["new.txt", "lib/new.txt"]) {
    expect(await hasUncommittedChanges({ root: repo.dir }, env)).toBe(false);
    repo.write({ [path]: "work" });
    expect(await hasUncommittedChanges({ root: repo.dir }, env), path).toBe(true);
    rmSync(join(repo.dir, path));
  }
});

test.each([
  ["GIT_CONFIG", "/dev/null"],
  ["GIT_FLUSH", "0"],
  ["GIT_QUARANTINE_PATH", "/no/such/folder"],
])("commits and refs are written under a caller's %s", async (name, value) => {
  const repo = makeRepo(undefined, { init: ["--object-format=sha256"] });
  // With this, git itself writes the commit.
  repo.git("config", "core.sharedRepository", "group");
  const { repository, head } = await openRepo(repo, { [name]: value });
  const { id } = await repository.objects.writeCommit({ tree: head.tree, parents: [head.id], message: "Next\n" });
  await repository.refs.update({ ref: "refs/heads/next", to: id });
  expect(repo.git("log", "--format=%s", "next")).toBe("Next\nStart");
});

test.each(REF_FORMATS)("a ref that another git has locked for a moment is waited for (%s)", async (format) => {
  const repo = repoWith(format);
  const { repository, head } = await openRepo(repo);
  const lock = format === "reftable" ? "reftable/tables.list.lock" : "refs/heads/next.lock";
  await repository.refs.update({ ref: "refs/heads/first", to: head.id });
  writeFileSync(join(repo.dir, ".git", lock), "");
  await Promise.all([
    repository.refs.update({ ref: "refs/heads/next", to: head.id }),
    sleep(400).then(() => rmSync(join(repo.dir, ".git", lock))),
  ]);
  expect(repo.git("rev-parse", "next")).toBe(head.id);
});

// Before 2.54, git ignores these settings.
test("a hook that is defined in the configuration never runs", async () => {
  const [repo, mark] = [makeRepo(), join(scratch(), "ran")];
  repo.git("config", "hook.My.Hook.command", `touch ${mark} #`);
  for (const event of ["post-index-change", "reference-transaction", "post-checkout", "post-merge"]) {
    repo.git("config", "--add", "hook.My.Hook.event", event);
  }
  const { env, repository, head } = await openRepo(repo);
  using _worktree = await new WorktreePool(repository, scratch()).lease(head.tree);
  const { id } = await repository.objects.writeCommit({ tree: head.tree, parents: [head.id], message: "Next\n" });
  await repository.refs.update({ ref: "refs/heads/next", to: id });
  expect(await mergeIntoCheckout(repository, id, "next", "Merge")).toMatchObject({ how: "fast-forward" });
  const [path, linked] = [join(scratch(), "linked"), new LinkedWorktrees(repository.location, env)];
  await linked.add({ path, branch: "linked", commit: id });
  writeFiles(path, { new: "work" });
  const options = { env, scratch: scratch(), ref: "refs/aw/saved", message: "Save", write: () => undefined };
  expect((await captureCheckout(await readBaseline(path, env), options)).paths).toEqual(["new"]);
  await new Trees(repository.location, env).store(path);
  expect(existsSync(mark)).toBe(false);
});

test.each(REF_FORMATS)("no merge is made in the middle of a revert (%s)", async (format) => {
  const repo = repoWith(format);
  const { repository, head } = await openRepo(repo);
  repo.git("update-ref", "REVERT_HEAD", head.id);
  expect(await mergeIntoCheckout(repository, head.id, "next", "Merge")).toEqual({
    refusal: expect.stringContaining("A revert is under way"),
  });
});

test("a pipe in place of an ignore or attributes file does not hold a snapshot up", async () => {
  const { repository, head } = await openRepo(makeRepo());
  using worktree = await new WorktreePool(repository, scratch()).lease(head.tree);
  writeFiles(worktree.path, { new: "work" });
  execFileSync("mkfifo", [".gitignore", ".gitattributes"], { cwd: worktree.path });
  expect((await worktree.snapshot(head.tree)).changes).toEqual([{ path: "new", kind: "added" }]);
});

test("messages are UTF-8, whatever the log's encoding is", async () => {
  const repo = makeRepo();
  repo.commit({ a: "1" }, "Café");
  repo.git("config", "i18n.commitEncoding", "ISO-8859-1");
  const { env, repository } = await openRepo(repo);
  expect(await new Trees(repository.location, env).commitsIn("HEAD")).toMatchObject([{ message: "Café" }]);
});

test("the folder that a partial clone came from is one of its homes", async () => {
  const [origin, repo] = [makeRepo(), makeRepo()];
  repo.git("remote", "add", "origin", `file://${origin.dir}`);
  repo.git("config", "remote.origin.partialCloneFilter", "blob:none");
  const { env, repository } = await openRepo(repo);
  expect(await new Trees(repository.location, env).homes()).toContain(origin.dir);
});

test("a push that loses a race inside the remote is stale, and one that meets a lock there can be repeated", async () => {
  const [remote, ref] = [makeRepo(), "refs/aw/fleet/run"];
  const [first, second] = [remote.git("rev-parse", "HEAD"), remote.commit({ a: "1" })];
  remote.git("update-ref", ref, first);
  await using depot = await Depot.open({ dir: scratch(), remote: remote.dir, env: cleanEnvironment(), like: first });
  await depot.fetch(ref);
  const to = await depot.parcels.pack({ label: "Next\n", files: {}, parents: [first] });

  const lock = join(remote.dir, ".git", existsSync(join(remote.dir, ".git/reftable")) ? "reftable/tables.list" : ref);
  writeFileSync(`${lock}.lock`, "");
  await expect(depot.push({ ref, to, from: first })).rejects.toThrow("cannot lock");
  rmSync(`${lock}.lock`);

  mkdirSync(join(remote.dir, ".git/hooks"), { recursive: true });
  const race = `#!/bin/sh\nunset GIT_QUARANTINE_PATH\ngit update-ref ${ref} ${second}\n`;
  writeFileSync(join(remote.dir, ".git/hooks/pre-receive"), race, { mode: 0o755 });
  for (const shipment of [{ to }, { to: null }]) {
    remote.git("update-ref", ref, first);
    expect(await depot.push({ ref, from: first, ...shipment })).toBe("stale");
  }
});
