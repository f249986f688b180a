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

/** The power goes before the `at`-th sync of a journal. */
const runUntilCut = (project, plan, at) => runWith(project, plan, { kind: "power", at });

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

const MOMENTS = Array.from({ length: 26 }, (_, at) => at + 1);

test.each(campaign([8, 11], MOMENTS))("a power cut at moment %i redoes no finished task", async (at) => {
  const project = makeProject();
  const tasks = IDS.map((id, n) => ({ id, run: `touch ${id}; ${note()}`, depends_on: IDS.slice(0, n) }));
  const cut = await runUntilCut(project, project.plan({ tasks }), at);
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

const planOf = (project, prompt, more) =>
  project.plan({ tasks: [{ id: "a", agent: "coder", prompt, verify: "auto", ...more }] });

function scriptOf(project, body) {
  const ask = 'const ask = (label, prompt) => agent(prompt, { agent: "coder", label });';
  writeFiles(project.side, {
    "plan.js": `export const meta = { name: "plan", description: "Leaves." };\n${ask}\n${body}`,
  });
  return join(project.side, "plan.js");
}

/** Cuts the power, and checks that the one task was left as `left` says, with a receipt. */
async function cutAt(project, file, at, left) {
  await runUntilCut(project, file, at);
  const { tasks } = await project.status();
  expect(tasks).toMatchObject([left]);
  expect(existsSync(join(tasks[0].runs[0].dir, "receipt.json"))).toBe(true);
}

const UNRECORDED = { status: "running", runs: [{ verdict: null }] };
const UNREPORTED = { status: "running", runs: [{ verdict: "passed" }] };
const AT_STAKE = { tasks: [{ id: "a" }], spend: { usd: 1.25, tokens: 120 } };

test.each([
  ["the ledger", 7, UNRECORDED],
  ["the board", 8, UNREPORTED],
])("an edit does not redo, unasked, an agent's result that a crash kept from %s", async (_, at, left) => {
  const project = paidProject();
  await cutAt(project, planOf(project, "Make it."), at, left);
  const edited = (...flags) => project.json("run", planOf(project, "Make it well."), ...flags);

  expect(await edited()).toMatchObject({ exitCode: 3, paid_work: { ...AT_STAKE, can_keep: true } });
  expect(await edited("--dry-run")).toMatchObject({ paid_work: AT_STAKE, tasks: [{ action: "redo" }] });
  expect(await edited("--dry-run", "--keep-completed")).toMatchObject({ paid_work: null, tasks: [{ action: "land" }] });
  expect((await project.status()).tasks).toMatchObject([left]);
  expect(await edited("--keep-completed")).toMatchObject({ state: "done", spend: AT_STAKE.spend });
  expect(project.trace()).toEqual(["a"]);
});

test("a failed run that a crash kept from the ledger is no result, so an edit asks nothing", async () => {
  const project = paidProject();
  await cutAt(project, planOf(project, "Make it.", { checks: ["test ! -e made"] }), 7, UNRECORDED);
  expect(await project.json("run", planOf(project, "Make it well."))).toMatchObject({ state: "done" });
});

test.each([
  ["is not in the ledger", 6, UNRECORDED],
  ...campaign([], [["is not on the board", 7, UNREPORTED]]),
  ["has not landed", 8, { status: "verifying", commit: null }],
  ["has landed and is not completed", 9, { status: "verifying", commit: expect.any(String) }],
])("nor does an edit of a script redo, unasked, a finished leaf that %s", async (_, at, left) => {
  const project = paidProject();
  await cutAt(project, scriptOf(project, 'await ask("a", "Make it.");'), at, left);
  const edited = scriptOf(project, 'await ask("a", "Make it well.");');
  expect(await project.json("run", edited)).toMatchObject({ exitCode: 3, paid_work: AT_STAKE });
  expect(project.trace()).toEqual(["a"]);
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
