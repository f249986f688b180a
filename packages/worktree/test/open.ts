import { cleanEnvironment, scratch } from "@aw/testkit";
import { locateRepository, Repository, WorktreePool } from "@aw/worktree";
import { onTestFinished } from "vitest";

/** Opens a test's repository, with a pool, until the test ends. */
export async function openRepo(repo, variables = {}) {
  const env = { ...cleanEnvironment(), ...variables };
  const repository = await Repository.open(await locateRepository(repo.dir, env), { env, scratch: scratch() });
  onTestFinished(() => repository[Symbol.asyncDispose]());
  const pool = new WorktreePool(repository, scratch());
  return { repo, env, repository, pool, head: await repository.objects.readCommit("HEAD") };
}
