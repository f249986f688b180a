import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeProject } from "@aw/testkit";
import { expect, test } from "vitest";
import { ranProject } from "./review-stage.ts";

const WITH_FAILURE = [{ id: "a" }, { id: "bad", run: "false" }];

function filesOf({ boardDir }) {
  const log = readdirSync(join(boardDir, "tasks")).find((name) => name.endsWith(".jsonl"));
  return {
    ledger: join(boardDir, "ledger.jsonl"),
    receipt: join(boardDir, "receipt.json"),
    log: join(boardDir, "tasks", log),
  };
}

const deleteTask = (log, id) =>
  appendFileSync(log, `${JSON.stringify({ schema: "aw.board/1", at: new Date(), changes: [{ op: "delete", id }] })}\n`);

async function openBoardWithFailure() {
  const project = makeProject();
  project.agent("coder", "false");
  await project.aw("task", "add", "Fail", "--agent", "coder", "--check", "true", "--board", "plan");
  await project.aw("run", "--board", "plan");
  const boards = join(project.home, "boards");
  return { ...project, boardDir: join(boards, readdirSync(boards)[0], "plan") };
}

test("a failed task that is deleted from a plan's sealed log stops verify, merge and export", async () => {
  const project = await ranProject(WITH_FAILURE);
  const { log } = filesOf(project);
  deleteTask(log, "2");
  expect((await project.json("verify")).faults).toMatchObject([{ file: log }]);
  expect((await project.aw("merge")).exitCode).toBe(1);
  expect((await project.aw("export", "-o", join(project.side, "out.tar"))).exitCode).toBe(1);
});

test("an open board may gain tasks at rest, and a change to one that has run needs a new seal", async () => {
  const project = await openBoardWithFailure();
  await project.aw("task", "add", "Later");
  expect((await project.json("verify")).faults).toEqual([]);
  deleteTask(filesOf(project).log, "1");
  expect((await project.json("verify")).faults).toMatchObject([{ problem: expect.stringContaining('task "1"') }]);
  await project.aw("run", "--board", "plan");
  expect((await project.json("verify")).faults).toEqual([]);
});

const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));
const forgeApprover = ({ ledger }) => edit(ledger, (text) => text.replace('"task":"ask","by":"', "$&not "));

test("a run with nothing to do still notices that the board was edited", async () => {
  const project = await ranProject([{ id: "a" }]);
  edit(filesOf(project).ledger, (text) => text.replace('"pid":', "$&1"));
  expect((await project.run()).stderr).toContain("will not be sealed again");
});

async function replaceKey(project) {
  await project.aw("key", "trust", join(project.home, "keys/signing.pem"));
  rmSync(join(project.home, "keys/signing.pem"));
}

test.each([
  ["an edit whose receipt is deleted", (files) => [forgeApprover(files), rmSync(files.receipt)]],
  ["an edit whose key is replaced", (files, project) => forgeApprover(files) ?? replaceKey(project)],
  ["an approval that is appended", ({ ledger }) => edit(ledger, (text) => text + text.match(/.*"approved".*\n/)[0])],
  ["a task that is deleted", ({ log }) => deleteTask(log, "1")],
])("running again never seals %s, and --fresh is the way out", async (_, tamper) => {
  const project = await ranProject([{ id: "ask", gate: "Right?" }]);
  await project.aw("approve", "ask");
  await tamper(filesOf(project), project);
  for (let round = 0; round < 2; round++) expect((await project.run()).stderr).toContain("will not be sealed again");
  expect((await project.aw("verify")).exitCode).toBe(1);
  await project.aw("run", project.planFile, "--fresh");
  expect(await project.json("verify")).toMatchObject({ ok: true, unsealed: false });
});

test("an honest board is sealed again with a new key, and after a crash just past its seal", async () => {
  const project = await ranProject();
  await replaceKey(project);
  await project.run();
  expect((await project.json("verify")).faults).toEqual([]);
  edit(filesOf(project).ledger, (text) => text.replace(/.*"engine-ended".*\n$/, ""));
  await project.run();
  expect(await project.json("verify")).toMatchObject({ ok: true, unsealed: false });
});

/** Leaves the board as if its first engine had died, and without the ledger's lines that match. */
function feignCrash({ ledger, receipt }, dropped) {
  rmSync(receipt);
  const isKept = (line) => !line.includes("engine-ended") && !dropped.test(line);
  edit(ledger, (text) =>
    text
      .split(/(?<=\n)/)
      .filter(isKept)
      .join(""),
  );
}

test.each([
  ["a plan's", () => ranProject(WITH_FAILURE), /"task":"bad"/],
  ["an open board's", openBoardWithFailure, /"task":"1"/],
])("runs that are dropped from %s ledger do not pass for a crash", async (_, make, dropped) => {
  const project = await make();
  feignCrash(filesOf(project), dropped);
  expect((await project.json("verify")).faults).toMatchObject([{ problem: expect.stringContaining("lacks a run") }]);
});

test("nor does a failed attempt that is dropped from before one that passed, even after another run", async () => {
  const project = await ranProject([{ id: "a", run: 'touch a; test "$AW_ATTEMPT" = 2', retries: 1 }]);
  feignCrash(filesOf(project), new RegExp(project.result.task("a").runs[0].id));
  expect((await project.aw("verify")).stdout).toContain('lacks a run of "a"');
  await project.run();
  expect((await project.aw("verify")).exitCode).toBe(1);
});

test("a start that a crash left in the task log alone verifies, is reported as unsealed, and is sealed later", async () => {
  const project = await ranProject([{ id: "bad", run: "false" }]);
  feignCrash(filesOf(project), /"task":"bad"/);
  edit(filesOf(project).log, (text) => text.match(/^.*?"status":"running".*?\n/s)[0]);
  expect(await project.aw("report")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("Not sealed") });
  await project.run();
  expect(await project.json("verify")).toMatchObject({ ok: true, unsealed: false });
  expect((await project.aw("report")).stdout).not.toContain("Not sealed");
});
