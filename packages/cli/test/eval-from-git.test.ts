import { homedir } from "node:os";
import { join } from "node:path";
import { longTest, makeProject, makeRepo, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { FILES, HIDDEN, MAX } from "./eval-stage.ts";

/** Saves what `from-git` prints, and runs that suite with the real commits and with an agent that does nothing. */
async function mineAndRun(project, ...args) {
  const mined = await project.aw("eval", "from-git", ...args);
  expect(mined.exitCode, mined.stderr).toBe(0);
  project.agent("idle", "true");
  const arms = "arms: [{ id: commit, reference: solution }, { id: idle, agent: idle }]";
  writeFiles(project.side, { "suite.yaml": mined.stdout, "eval.yaml": `suite: suite.yaml\n${arms}\n` });
  return { mined, report: await project.json("eval", "run", join(project.side, "eval.yaml"), "--unsandboxed") };
}

test("from-git keeps the commits whose tests fail before and pass after; on those the commits pass and an idle agent fails", async () => {
  const project = makeProject(FILES);
  const library = (...lines) => ({ "src/math.sh": `${FILES["src/math.sh"]}${lines.join("\n")}\n` });
  const MIN = "min() { echo $(($1 < $2 ? $1 : $2)); }";
  const max = project.commit({ ...library(MAX), ...HIDDEN }, 'Add max: the "larger" of two\n\n#12 asks for it.');
  project.commit({ "test/zero.sh": "true\n", "README.md": "Maths\n" }, "Change tests and prose alone");
  project.commit(library(MAX, "# Code alone"), "Change code alone");
  const idle = project.commit({ ...library(MAX, "# Tidied"), "test/one.sh": "true\n" }, "Refactor");
  const red = project.commit(
    { ...library(MAX), "test/[min] é.sh": '. src/math.sh; [ "$(min 2 3)" = 2 ]\n', "test/stale.sh": "false\n" },
    "Break",
  );
  project.git("rm", "--quiet", "test/stale.sh");
  const min = project.commit(
    { ...library(MAX, MIN), "test/[min] é.sh": '. src/math.sh; [ "$(min 3 2)" = 2 ]\n' },
    "Add min",
  );

  const args = ["HEAD", "--test", 'test -n "$AW_HIDDEN_FILES" && sh run-tests.sh', "--junit", "out/junit.xml"];
  const { report } = await mineAndRun(project, ...args);
  expect(report.arms).toMatchObject([
    { arm: "commit", passed: 2, failed: 0 },
    { arm: "idle", passed: 0, failed: 2 },
  ]);

  const { tasks, dropped, commits } = await project.json("eval", "from-git", ...args);
  expect(commits).toBe(6);
  expect(tasks).toMatchObject([
    {
      prompt: 'Add max: the "larger" of two\n\n#12 asks for it.',
      base: project.git("rev-parse", `${max}^`),
      hidden: { commit: max },
    },
    { prompt: "Add min", base: red, hidden: { commit: min, paths: ["test/[min] é.sh", "test/stale.sh"] } },
  ]);
  expect(dropped).toEqual([
    { commit: idle.slice(0, 12), reason: "its tests pass without it" },
    { commit: red.slice(0, 12), reason: expect.stringMatching(/do not pass with it.*stale/) },
  ]);
  expect(await project.aw("eval", "from-git", "v9..HEAD", "--test", "true")).toMatchObject({ exitCode: 2, stdout: "" });
});

longTest("on aw's own history, the real commits pass and an idle agent fails", { timeout: 3_600_000 }, async () => {
  const repo = makeRepo(null);
  repo.git("pull", "--quiet", process.cwd());
  // The real home has the package store and the registry's address.
  const project = makeProject(null, { repo, env: { HOME: homedir() } });
  const last = repo.git("log", "-1", "--format=%H", "--grep=^Refuse a pack's links before any manifest is read$");
  const { mined, report } = await mineAndRun(
    project,
    ...[`${last}~4..${last}`, "--concurrency", "2", "--tests", "packages/engine/test/**"],
    ...["--setup", "pnpm install --frozen-lockfile --prefer-offline", "--setup-input", "pnpm-lock.yaml"],
    ...["--test", "node_modules/.bin/vitest run --bail 1 $AW_HIDDEN_FILES"],
  );
  expect(report.arms, mined.stderr).toMatchObject([
    { arm: "commit", passed: 3, failed: 0, invalid: 0 },
    { arm: "idle", passed: 0, failed: 3, invalid: 0 },
  ]);
});
