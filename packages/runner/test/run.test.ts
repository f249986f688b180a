import { join } from "node:path";
import { loadSigningKey } from "@aw/evidence";
import { executeRun, newId } from "@aw/runner";
import { cleanEnvironment, makeRepo, scratch } from "@aw/testkit";
import { locateRepository, Repository, WorktreePool } from "@aw/worktree";
import { expect, test } from "vitest";

test("a run keeps its worktree until it is sealed, so recovery never takes another task's files for its own", async () => {
  const [env, dir] = [cleanEnvironment(), scratch()];
  const location = await locateRepository(makeRepo().dir, env);
  await using repository = await Repository.open(location, { env, scratch: dir });
  const base = await repository.objects.readCommit("HEAD");
  const worktrees = new WorktreePool(repository, join(dir, "pool"));
  const key = await loadSigningKey(join(dir, "key.pem"));

  // The receipt waits for the ref, so whatever is leased meanwhile is leased before the seal.
  const others = [];
  const update = repository.refs.update.bind(repository.refs);
  repository.refs.update = async (...updates) => {
    await update(...updates);
    others.push(await worktrees.lease(base.tree));
  };
  const { outcome } = await executeRun(
    {
      ...{ id: newId(), board: "b", task: "t", attempt: 1, retryOf: null, continues: null, base, checks: [] },
      ...{ setup: null, copy: [], env: {}, sandbox: null, timeoutMs: 60_000, scope: [], changes: "required" },
      work: { kind: "command", command: "touch made; pwd -P" },
      commitMessage: "Make\n",
    },
    { repository, worktrees, key, runsDir: join(dir, "runs"), snapshotRefs: "refs/runs", env },
    new AbortController().signal,
  );
  expect([outcome.work.answer.trim(), others[0].path]).toEqual([join(dir, "pool/1/tree"), join(dir, "pool/2/tree")]);
});
