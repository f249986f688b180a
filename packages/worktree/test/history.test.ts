import { cleanEnvironment, makeRepo, scratch } from "@aw/testkit";
import { locateRepository, Repository, rawCommits } from "@aw/worktree";
import { expect, test } from "vitest";

test("commits are read in one request, and one that is missing or is no id shifts none of the others", async () => {
  const [repo, env] = [makeRepo({ a: "a\n" }), cleanEnvironment()];
  repo.git("commit", "--allow-empty", "-m", "Second");
  const [second, first] = repo.git("rev-list", "HEAD").trim().split("\n");
  await using repository = await Repository.open(await locateRepository(repo.dir, env), { env, scratch: scratch() });
  const found = await rawCommits(repository, ["1".repeat(40), first, `${first}\n${first}`, "HEAD", second]);
  expect([...found].map(([id, raw]) => [id, raw.toString().trim()])).toEqual(
    [first, second].map((id) => [id, repo.git("cat-file", "commit", id).trim()]),
  );
});
