import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeProject, scratch } from "@aw/testkit";
import { expect, test } from "vitest";

async function finished() {
  const project = makeProject();
  const result = await project.run({
    checks: ["echo fine"],
    tasks: ["a", "b"].map((id) => ({ id, run: `echo ${id} | tee ${id}` })),
  });
  const ledger = join(project.home, "boards", readdirSync(join(project.home, "boards"))[0], "plan/ledger.jsonl");
  const editLedger = (edit) => writeFileSync(ledger, edit(readFileSync(ledger, "utf8")));
  return { project, run: result.task("a").runs[0], editLedger };
}

test("a run verifies by its id or its folder, from anywhere, until a byte changes", async () => {
  const { project, run } = await finished();
  const verify = (target) => project.start(["verify", target], { cwd: scratch() });
  expect([(await verify(run.id)).exitCode, (await verify(run.dir)).exitCode]).toEqual([0, 0]);
  appendFileSync(join(run.dir, "output.log"), "!");
  expect(await verify(run.id)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("output.log was changed"),
  });
});

test.each([
  [
    "a check's output is edited",
    ({ run }) => appendFileSync(join(run.dir, "check-1.log"), "!"),
    /check-1\.log was changed/,
  ],
  [
    "the branch has lost its commits",
    ({ project }) => project.git("branch", "-f", "aw/plan", "main"),
    /aw\/plan is at/,
  ],
  ["a run is deleted", ({ run }) => rmSync(run.dir, { recursive: true }), /receipt\.json is missing/],
  [
    "a landing is edited",
    ({ editLedger }) => editLedger((text) => text.replace('"approved_by":null', '"approved_by":"x"')),
    /no valid signature/,
  ],
  [
    "a landing is dropped",
    ({ editLedger }) => editLedger((text) => text.replace(/.*"type":"landed".*\n/, "")),
    /does not follow/,
  ],
  ["the key is another's", ({ project }) => rmSync(join(project.home, "keys"), { recursive: true }), /trusted key/],
])("a board fails to verify when %s", async (_, tamper, message) => {
  const board = await finished();
  tamper(board);
  expect(await board.project.aw("verify", "plan")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(message),
  });
});
