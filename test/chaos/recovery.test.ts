import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { campaign, makeProject, note, until, waitFor, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { PATIENCE } from "./faults.ts";

const MACHINE = fileURLToPath(new URL("machine.cjs", import.meta.url));
const IDS = ["a", "b", "c", "d"];
const WRITES = campaign(
  [4],
  Array.from({ length: 24 }, (_, at) => at + 1),
);

function runWith(project, plan, fault) {
  const CHAOS = JSON.stringify({ ...fault, marker: join(project.signals, "fired") });
  const env = { ...project.env, CHAOS, NODE_OPTIONS: `--require ${MACHINE}` };
  return project.start(["run", plan], { ...PATIENCE, env });
}

test.each(WRITES)("a disk that fills at write %i of a recovery ends the command, and loses no work", async (at) => {
  const project = makeProject();
  const tasks = IDS.map((id) => ({ id, run: `echo ${id} > ${id}; ${note()}; ${waitFor("go")}` }));
  const plan = project.plan({ concurrency: IDS.length, tasks });
  const killed = project.start(["run", plan]);
  await Promise.all(IDS.map(project.traced));
  killed.kill("SIGKILL");
  await killed;
  project.release("go");

  const failed = await runWith(project, plan, { kind: "disk", at });
  expect(failed, failed.all).toMatchObject({ timedOut: false, exitCode: 1 });
  expect(await project.run()).toMatchObject({ exitCode: 0 });
  expect(IDS.map(project.landed)).toEqual(IDS);
});

test("a disk that fails once under an agent's log fails no task, and the agent keeps its edits", async () => {
  const project = makeProject();
  project.agent("claude", "test -f draft && touch done; touch draft; echo answer-of-the-agent");
  writeFiles(project.side, {
    "fail.cjs": `const fs = require("node:fs"), { writeSync } = fs;
      fs.writeSync = (fd, data, ...rest) => {
        if (!data.includes("answer-of-the-agent\\n")) return writeSync(fd, data, ...rest);
        throw Object.assign(new Error("EIO: i/o error"), { code: "EIO" });
      };`,
  });
  const plan = project.plan({ tasks: [{ id: "a", prompt: "Work.", retries: 0, checks: ["test -f done"] }] });
  const env = { ...project.env, NODE_OPTIONS: `--require ${project.side}/fail.cjs` };
  expect(await project.start(["run", plan], { env })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("EIO"),
  });
  const { state, tasks } = await project.run();
  expect([state, tasks[0].runs.map(({ verdict }) => verdict)]).toEqual(["done", ["interrupted", "passed"]]);
});

/** The power goes before this sync of a journal. */
const MOMENTS = Array.from({ length: 21 }, (_, at) => at + 1);

test.each(campaign([8, 11], MOMENTS))("a power cut at moment %i redoes no finished task", async (at) => {
  const project = makeProject();
  const tasks = IDS.map((id, n) => ({ id, run: `touch ${id}; ${note()}`, depends_on: IDS.slice(0, n) }));
  const cut = await runWith(project, project.plan({ tasks }), { kind: "power", at });
  expect(cut, cut.all).toMatchObject({ signal: "SIGKILL", timedOut: false });

  expect(await project.run()).toMatchObject({ state: "done" });
  expect([project.trace(), project.commits().toSorted()]).toEqual([IDS, IDS]);
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);
});

/** A project whose agent `coder` leaves a file, and reports that it cost $1.25. */
function paidProject(work = "touch made") {
  const project = makeProject();
  const usage = { total_cost_usd: 1.25, modelUsage: { m: { inputTokens: 100, outputTokens: 20, costUSD: 1.25 } } };
  const result = JSON.stringify({ type: "result", subtype: "success", result: "Done.", session_id: "s", ...usage });
  const script = `[ "$1" = --version ] && exec echo 2.1.358; SIGNALS=${project.signals}; ${note()}; ${work}; echo '${result}'`;
  const command = JSON.stringify(["sh", "-c", script, "sh"]);
  project.configure(`[agents.coder]\nkind = "claude"\nsandbox = "off"\ncommand = ${command}`);
  return project;
}

const planOf = (project, prompt, more, others = []) =>
  project.plan({ tasks: [{ id: "a", agent: "coder", prompt, verify: "auto", ...more }, ...others] });

function scriptOf(project, body) {
  const ask = 'const ask = (label, prompt) => agent(prompt, { agent: "coder", label });';
  writeFiles(project.side, {
    "plan.js": `export const meta = { name: "plan", description: "Leaves." };\n${ask}\n${body}`,
  });
  return join(project.side, "plan.js");
}

const SEAL = '"type":"sealed","task":"a"';
const LANDING = '"type":"landed","task":"a"';
const REPORT = '"id":"1","set":{"status":"verifying"';
const COMPLETION = '"id":"1","set":{"status":"completed"';

/** Cuts the power before a write of the task `a`'s is synced, and checks that it was `left` so, with a receipt. */
async function cutAt(project, file, write, left, isBesideB = false) {
  const cut = runWith(project, file, { kind: "power", of: write });
  if (isBesideB) {
    await project.traced("a");
    await until(async () => (await project.status()).task("b")?.status === "completed");
  }
  project.release("go");
  expect(await cut).toMatchObject({ signal: "SIGKILL", timedOut: false });
  const task = (await project.status()).task("a");
  expect(task).toMatchObject(left);
  expect(existsSync(join(task.runs[0].dir, "receipt.json"))).toBe(true);
}

/** With this work, a task `b` lands while `a` runs. `a` then takes its steps one write at a time. */
const AFTER_B = `if [ $AW_TASK_ID = a ]; then ${waitFor("go")}; else until grep -qx a $SIGNALS/trace; do sleep 0.05; done; fi; touch $AW_TASK_ID`;

const UNRECORDED = { status: "running", phase: "interrupted", runs: [{ verdict: null }] };
const UNREPORTED = { status: "running", phase: "landing", commit: null, runs: [{ verdict: "passed" }] };
const LANDED_UNREPORTED = { ...UNREPORTED, commit: expect.any(String) };
const AT_STAKE = { tasks: [{ id: "a" }], spend: { usd: 1.25, tokens: 120 } };

test.each([
  ["the ledger", SEAL, UNRECORDED, []],
  ["the board", REPORT, UNREPORTED, [{ id: "b", agent: "coder", prompt: "Other.", verify: "auto" }]],
  ["the board, though it has landed", REPORT, LANDED_UNREPORTED, []],
])("an edit does not redo, unasked, an agent's result that a crash kept from %s", async (_, write, left, others) => {
  const project = paidProject(AFTER_B);
  await cutAt(project, planOf(project, "Make it.", {}, others), write, left, others.length > 0);
  const edited = (...flags) => project.json("run", planOf(project, "Make it well.", {}, others), ...flags);
  const actionOfA = ({ tasks }) => tasks.find(({ id }) => id === "a").action;

  expect(await edited()).toMatchObject({ exitCode: 3, paid_work: { ...AT_STAKE, can_keep: true } });
  const [asked, kept] = [await edited("--dry-run"), await edited("--dry-run", "--keep-completed")];
  expect([asked.paid_work, actionOfA(asked)]).toMatchObject([AT_STAKE, "redo"]);
  expect([kept.paid_work, actionOfA(kept)]).toEqual([null, "land"]);
  expect((await project.status()).task("a")).toMatchObject(left);
  const ids = ["a", ...others.map(({ id }) => id)];
  const spend = { usd: 1.25 * ids.length, tokens: 120 * ids.length };
  expect(await edited("--keep-completed")).toMatchObject({ state: "done", spend });
  expect(project.trace().toSorted()).toEqual(ids);
});

test("a failed run that a crash kept from the ledger is no result, so an edit asks nothing", async () => {
  const project = paidProject();
  await cutAt(project, planOf(project, "Make it.", { checks: ["test ! -e made"] }), SEAL, UNRECORDED);
  expect(await project.json("run", planOf(project, "Make it well."))).toMatchObject({ state: "done" });
});

const [ALONE, BESIDE_B] = ["", 'ask("b", "Other.")'];

test.each([
  ["is not in the ledger", SEAL, UNRECORDED, ALONE],
  ...campaign([], [["is not on the board", REPORT, UNREPORTED, BESIDE_B]]),
  ["has not landed", LANDING, { status: "verifying", commit: null }, BESIDE_B],
  ["has landed and is not completed", COMPLETION, { status: "verifying", commit: expect.any(String) }, BESIDE_B],
  ["has landed and is not on the board", REPORT, LANDED_UNREPORTED, ALONE],
])("nor does an edit of a script redo, unasked, a finished leaf that %s", async (_, write, left, other) => {
  const project = paidProject(AFTER_B);
  const script = (prompt) => scriptOf(project, `await Promise.all([ask("a", "${prompt}"), ${other}]);`);
  await cutAt(project, script("Make it."), write, left, other === BESIDE_B);
  expect(await project.json("run", script("Make it well."))).toMatchObject({ exitCode: 3, paid_work: AT_STAKE });
  expect(project.trace().toSorted()).toEqual(other === BESIDE_B ? ["a", "b"] : ["a"]);
});

test("a task that lands on the tip that it started from ends with one write to each journal", async () => {
  for (const together of [`${SEAL}.*${LANDING}`, `${REPORT}.*${COMPLETION}`]) {
    const project = makeProject();
    const cut = await runWith(project, project.plan({ tasks: [{ id: "a", run: "touch a" }] }), {
      kind: "power",
      of: together,
    });
    expect(cut.signal).toBe("SIGKILL");
    expect(await project.run()).toMatchObject({ state: "done", tasks: [{ runs: [{ verdict: "passed" }] }] });
    expect([project.commits(), (await project.aw("verify", "plan")).exitCode]).toEqual([["a"], 0]);
  }
});

test("nor one whose edited call comes after a leaf that a crash left without its answer", async () => {
  const project = paidProject(`if [ $AW_TASK_ID = b ]; then ${waitFor("go")}; fi`);
  const killed = project.start(["run", scriptOf(project, 'await Promise.all([ask("a", "One."), ask("b", "Two.")]);')]);
  await until(async () => project.trace().includes("b") && (await project.status()).task("a").status === "completed");
  killed.kill("SIGKILL");
  await killed;
  project.release("go");
  const edited = scriptOf(project, 'await ask("b", "Two."); await ask("a", "One, but better.");');
  expect(await project.json("run", edited)).toMatchObject({ exitCode: 3, paid_work: AT_STAKE });
});
