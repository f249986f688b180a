import { appendFileSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { filesWith, makeRepo, note, processesWith, scratch, until, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";
import { jobProject } from "./job-stage.ts";
import { ranProject } from "./review-stage.ts";

const names = (items) => items.map(({ kind, name }) => `${kind} ${name}`).sort();
const boardDir = (project) => join(project.home, "boards", project.stored("boards")[0], "plan");

/** Makes everything in the store look a month old. */
function age({ home }) {
  const then = new Date(Date.now() - 30 * 86_400_000);
  for (const entry of readdirSync(home, { recursive: true, withFileTypes: true })) {
    if (!entry.isSymbolicLink()) utimesSync(join(entry.parentPath, entry.name), then, then);
  }
}

test("collection and a reboot lose no work: an edit, an untracked file or a detached commit", async () => {
  const temp = scratch();
  const project = jobProject({ env: { TMPDIR: temp } });
  const works = {
    edited: "echo WORK > README.md",
    untracked: "echo WORK > untracked",
    committed: "echo WORK > committed && git add . && git commit -qm Mine",
  };
  for (const [name, work] of Object.entries(works)) {
    project.scripted(name, `[ $AW_ATTEMPT = 1 ] || exit 0; ${work}; ${note()}; ${waitFor("never")}`);
  }
  const tasks = Object.keys(works).map((id) => ({ id, agent: id, prompt: "Work.", verify: "auto" }));
  const engine = project.aw("run", project.plan({ concurrency: 3, tasks }));
  await until(() => project.trace().length === 3);
  expect(await project.json("gc", "--purge")).toMatchObject({ removed: [], kept: [{ reason: "it is running" }] });
  engine.kill("SIGKILL");
  await engine;

  age(project);
  for (const flags of [[], ["--purge"]]) expect((await project.json("gc", ...flags)).removed).toEqual([]);
  expect(filesWith(temp, "WORK")).toEqual([]);
  expect((await project.run()).state).toBe("done");
  expect(["README.md", "untracked", "committed"].map(project.landed)).toEqual(["WORK", "WORK", "WORK"]);
});

test("gc gives back an idle pool and runs from before --fresh, and a board elsewhere still verifies and resumes", async () => {
  const project = jobProject();
  const tasks = [
    { id: "a", run: "touch a" },
    { id: "b", run: "touch b" },
    { id: "c", run: 'test -e "$SIGNALS/fixed"', depends_on: ["a", "b"] },
  ];
  const before = await project.run({ tasks: [tasks[0]] });
  await project.run({ concurrency: 2, checks: ["true"], tasks }, "--fresh");
  const elsewhere = async (...flags) =>
    JSON.parse((await project.start(["gc", "--json", ...flags], { cwd: makeRepo().dir })).stdout);
  expect((await elsewhere()).removed).toEqual([]);

  age(project);
  const runs = project.stored("runs");
  const expected = [`run ${before.task("a").runs[0].id}`, "worktrees plan"];
  expect(names((await elsewhere("--dry-run")).removed)).toEqual(expected);
  expect(project.stored("runs")).toEqual(runs);
  expect(names((await elsewhere("--purge")).removed)).toEqual(expected);
  expect(readdirSync(join(boardDir(project), "worktrees"))).toEqual([]);

  expect(await project.json("verify", "plan")).toMatchObject({ ok: true, receipts: 4 });
  project.release("fixed");
  expect((await project.run()).state).toBe("done");
  await project.aw("pin", "plan");
  expect((await elsewhere("--prune")).removed).toEqual([]);
  await project.aw("pin", "plan", "--remove");
  expect(await elsewhere("--prune")).toMatchObject({
    removed: [],
    kept: [{ reason: expect.stringMatching(/not merged/) }],
  });
  project.git("merge", "--squash", "aw/plan");
  project.git("commit", "--no-edit");
  expect(names((await elsewhere("--prune")).removed)).toEqual(["board plan"]);
  expect([project.stored("runs"), project.files()]).toEqual([[], ["README.md", "a", "b"]]);
});

test("a ledger that cannot be read keeps every run that could be its", async () => {
  const project = jobProject();
  await project.run({ tasks: [{ id: "a", run: "touch a" }] });
  appendFileSync(join(boardDir(project), "ledger.jsonl"), '{"schema":"aw/ledger/v99"}\n');
  expect(await project.json("gc", "--purge")).toMatchObject({ exitCode: 0, removed: [], kept: [{ kind: "board" }] });
});

test("gc takes finished jobs by age or session, and never a running, held or pinned one", async () => {
  const project = jobProject();
  const [mine, other, pinned] = await Promise.all(
    ["mine", "other", "mine"].map((session) => project.subagent("echo", "x", "--lead-session-id", session)),
  );
  const [running, held] = await Promise.all([project.background("running"), project.background("held")]);
  await Promise.all([project.aw("pin", pinned.job_id), project.aw("stop", "held", "--hold")]);

  expect((await project.json("gc")).removed).toEqual([]);
  expect(await project.json("gc", "--older-than", "7")).toMatchObject({ exitCode: 2 });
  expect(names((await project.json("gc", "--session", "mine")).removed)).toEqual([`job ${mine.job_id}`]);
  expect(names((await project.json("gc", "--older-than", "0s")).removed)).toEqual([`job ${other.job_id}`]);
  expect((await project.json("gc", "--purge")).removed).toEqual([]);
  expect(project.stored("runs")).toEqual([pinned, running, held].map(({ run }) => run).sort());
});

test("rm stops live work first, and removes a pinned job only when it is named", async () => {
  const project = jobProject({ env: { CLAUDE_CODE_SESSION_ID: "lead" } });
  const [live, pinned] = await Promise.all([project.background("live"), project.background("pinned")]);
  await project.aw("pin", "pinned");
  expect(await project.json("rm", "--session", "lead")).toMatchObject({
    removed: [{ name: live.job_id }],
    kept: [{ name: pinned.job_id }],
  });
  expect(processesWith(`AW_RUN_ID=${live.run}`)).toEqual([]);
  expect(await project.json("status", "pinned")).toMatchObject({ status: "running", pinned: true });
  await project.aw("rm", "pinned");
  expect(["runs", "jobs", "pins"].flatMap(project.stored)).toEqual([]);
});

test.each(["alive", "killed"])(
  "rm of a board whose engine is %s saves its work to a ref, and spares a pinned run",
  async (fate) => {
    const project = jobProject();
    const tasks = [
      { id: "a", run: "touch a" },
      { id: "b", run: `echo WORK > b; ${note()}; ${waitFor("never")}`, depends_on: ["a"] },
    ];
    const engine = project.aw("run", project.plan({ tasks }));
    await project.traced("b");
    const [landed, live] = (await project.status()).tasks.map(({ runs }) => runs[0]);
    if (fate === "killed") await (engine.kill("SIGKILL") && engine);
    expect(await project.json("rm", landed.id)).toMatchObject({ exitCode: 2, error: { code: "REFUSED" } });
    await project.aw("pin", landed.id);

    expect(await project.json("rm", "plan")).toMatchObject({
      exitCode: 0,
      kept: [{ name: landed.id }, { name: "aw/plan" }],
    });
    expect(processesWith(`AW_RUN_ID=${live.id}`)).toEqual([]);
    expect(project.git("show", `refs/aw/runs/${live.id}:b`)).toBe("WORK");
    expect([project.stored("runs"), readdirSync(boardDir(project))]).toEqual([[landed.id], ["engine.lock"]]);
    await project.aw("rm", landed.id);
    expect(existsSync(landed.dir)).toBe(false);
  },
);

test("pruning keeps a board that has a review", async () => {
  const project = await ranProject();
  await project.aw("review", "accept", "a");
  expect(await project.json("gc", "--prune")).toMatchObject({
    removed: [],
    kept: [{ kind: "board", reason: expect.stringContaining("review") }],
  });
  expect(await project.json("verify")).toMatchObject({ ok: true, reviews: [{ action: "accept" }] });
});
