import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeProject } from "@aw/testkit";
import { expect, test } from "vitest";
import { ranProject } from "./review-stage.ts";

/** All of the user's that a merge could change. */
const checkoutOf = ({ git }) => [
  git("rev-parse", "HEAD"),
  git("status", "--porcelain", "--ignored"),
  git("diff"),
  git("diff", "--cached"),
];

async function expectRefusal(project, reason, ...flags) {
  const before = checkoutOf(project);
  expect(await project.aw("merge", ...flags)).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(reason) });
  expect(checkoutOf(project)).toEqual(before);
}

test.each([
  ["fast-forward", () => undefined],
  ["merge", (project) => project.commit({ later: "later\n" })],
])("a %s keeps the user's uncommitted work, and stages no reverse diff", async (how, moveOn) => {
  const project = await ranProject();
  moveOn(project);
  project.git("config", "branch.main.mergeoptions", "--squash");
  project.write({ "README.md": "mine\n", staged: "staged\n", untracked: "untracked\n" });
  project.git("add", "staged");
  const [, ...work] = checkoutOf(project);

  const merged = await project.json("merge", "plan");
  expect(merged).toMatchObject({ exitCode: 0, how, into: "main" });
  expect(checkoutOf(project)).toEqual([merged.commit, ...work]);
  expect(readFileSync(join(project.dir, "a"), "utf8")).toBe("a\n");
  expect(await project.json("merge")).toMatchObject({ exitCode: 0, how: "already" });
});

test("a merge that would harm the checkout is refused untouched", async () => {
  const project = await ranProject([{ id: "a", run: "echo theirs | tee README.md a" }]);
  project.git("config", "merge.autostash", "true");
  project.write({ "README.md": "mine\n" });
  await expectRefusal(project, /local changes.*README\.md/s);
  project.git("checkout", ".");
  project.write({ a: "ignored, and mine\n", ".git/info/exclude": "a\n" });
  await expectRefusal(project, /overwritten.*\ba\b/s);
  expect(readFileSync(join(project.dir, "a"), "utf8")).toBe("ignored, and mine\n");
  project.commit({ "README.md": "mine\n" });
  await expectRefusal(project, /conflicts with main in README\.md/);
  project.git("checkout", "--detach");
  await expectRefusal(project, /Switch to the branch/);
});

test("only a board that is finished, not declined and verified is merged, and only by a person", async () => {
  const project = await ranProject([{ id: "a" }, { id: "b", run: "false" }]);
  await expectRefusal(project, /Not completed: b.*--partial/);
  const inRun = await project.start(["merge", "--partial"], { env: { ...project.env, AW_RUN_ID: "some-run" } });
  expect(inRun).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("a person's decision") });
  await project.aw("review", "decline", "a", "-m", "No.");
  await expectRefusal(project, /declined "a"/, "--partial");
  await project.aw("review", "accept", "a");
  expect(await project.json("merge", "--partial")).toMatchObject({ merged: true });

  project.git("reset", "--hard", project.result.base);
  appendFileSync(join(project.runOf("a").dir, "output.log"), "!");
  await expectRefusal(project, /output\.log was changed/, "--partial");
});

test("a merge neither brings back a file that the user deleted nor joins unrelated histories", async () => {
  const project = await ranProject([{ id: "a", run: "echo theirs > README.md" }]);
  rmSync(join(project.dir, "README.md"));
  await expectRefusal(project, /You have deleted README\.md/);
  project.git("checkout", "--orphan", "other");
  project.commit({ other: "other\n" });
  await expectRefusal(project, /other shares no history with aw\/plan/);
});

test("a merge never brings back a commit that the user has taken off the board's base branch", async () => {
  const fresh = makeProject();
  fresh.commit({ secret: "hunter2\n" });
  const project = await ranProject(undefined, {}, fresh);
  project.git("reset", "--hard", "HEAD^");
  await expectRefusal(project, /main no longer has.*--onto main/);
  await project.run(undefined, "--onto", "main");
  expect(await project.json("merge")).toMatchObject({ how: "fast-forward", brought_along: 0 });
  expect(project.git("ls-files").split("\n")).toEqual(["README.md", "a"]);
});

test("a merge that is refused for the user's own commit on the branch says how to go on", async () => {
  const project = await ranProject();
  project.git(
    "update-ref",
    "refs/heads/aw/plan",
    project.git("commit-tree", "-p", "aw/plan", "-m", "Mine", "aw/plan^{tree}"),
  );
  await expectRefusal(project, /git branch -m aw\/plan aw\/plan-mine/);
  project.git("branch", "-m", "aw/plan", "aw/plan-mine");
  expect(await project.json("merge")).toMatchObject({ how: "fast-forward" });
});
