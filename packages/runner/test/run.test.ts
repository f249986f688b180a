import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { loadSigningKey, receiptDigest } from "@aw/evidence";
import { executeRun, newId } from "@aw/runner";
import { cleanEnvironment, makeRepo, scratch } from "@aw/testkit";
import { locateRepository, Repository, WorktreePool } from "@aw/worktree";
import { expect, onTestFinished, test } from "vitest";

async function stage() {
  const [env, dir] = [cleanEnvironment(), scratch()];
  const location = await locateRepository(makeRepo().dir, env);
  const repository = await Repository.open(location, { env, scratch: dir });
  onTestFinished(() => repository[Symbol.asyncDispose]());
  const base = await repository.objects.readCommit("HEAD");
  const worktrees = new WorktreePool(repository, join(dir, "pool"));
  const key = await loadSigningKey(join(dir, "key.pem"));
  const request = {
    ...{ id: newId(), board: "b", task: "t", attempt: 1, retryOf: null, continues: null, base, checks: [] },
    ...{ setup: null, copy: [], env: {}, sandbox: null, timeoutMs: 60_000, scope: [], changes: "required" },
    work: { kind: "command", command: "touch made; pwd -P" },
    commitMessage: "Make\n",
  };
  const host = { repository, worktrees, key, runsDir: join(dir, "runs"), snapshotRefs: "refs/runs", env };
  return { dir, request, host };
}

test("a run keeps its worktree until it is sealed, so recovery never takes another task's files for its own", async () => {
  const { dir, request, host } = await stage();
  const { repository, worktrees } = host;

  // The receipt waits for the ref, so whatever is leased meanwhile is leased before the seal.
  const others = [];
  const update = repository.refs.update.bind(repository.refs);
  repository.refs.update = async (...updates) => {
    await update(...updates);
    others.push(await worktrees.lease(request.base.tree));
  };
  const { outcome } = await executeRun(request, host, new AbortController().signal);
  expect([outcome.work.answer.trim(), others[0].path]).toEqual([join(dir, "pool/1/tree"), join(dir, "pool/2/tree")]);
});

test("a disk that fails the snapshot's ref and the outcome together gives one error, and leaves the run open", async () => {
  const { host, request } = await stage();
  host.repository.refs.update = async () => {
    mkdirSync(join(host.runsDir, request.id, "outcome.json"));
    await setImmediate();
    throw new Error("The ref failed too");
  };
  await expect(executeRun(request, host, new AbortController().signal)).rejects.toThrow("outcome.json");
  // Vitest fails on a rejection that nothing has handled by then.
  await setImmediate();
  expect(receiptDigest(join(host.runsDir, request.id))).toBeUndefined();
});
