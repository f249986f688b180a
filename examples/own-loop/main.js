import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Board } from "@aw/board";
import { loadSigningKey, RUN_PREDICATE, seal, storeAt, verify } from "@aw/evidence";
import { RunIndex } from "@aw/index";
import { runSubagent } from "@aw/subagent";
import { Tmux } from "@aw/tmux";

const AGENT = { kind: "command", command: "tr a-z A-Z" };

const store = storeAt(resolve(process.argv[2] ?? "state"));
const key = await loadSigningKey(store.signingKey);
const board = await Board.open({ dir: join(store.dir, "tasks"), session: randomUUID() });
const tmux = new Tmux({ socket: join(store.dir, "tmux.sock"), config: "/dev/null" });
const session = tmux.session("tasks");

/** Records the contract, runs the agent while a window follows its log, and seals the folder. */
async function work(task, run) {
  const dir = join(store.runs, run);
  const prompt = [task.subject, ...task.dependsOn.map((id) => board.get(id).result.trim())].join(" after ");
  const contract = {
    schema: "example/contract/v1",
    created_at: new Date().toISOString(),
    task: task.subject,
    attempt: task.attempt,
    agent: { name: "shouter" },
  };
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "contract.json"), JSON.stringify(contract));
  writeFileSync(join(dir, "prompt.md"), prompt);
  const log = join(dir, "output.log");
  writeFileSync(log, "");

  const pane = await session.addWindow(task.subject, { argv: ["tail", "-n", "+1", "-f", log] });
  const outcome = await runSubagent({ agent: AGENT, prompt, cwd: process.cwd(), log, timeoutMs: 600_000 });
  while (outcome.ok && outcome.result && !(await pane.capture()).trim()) await sleep(20);
  console.log(`shown     ${task.subject}: ${(await pane.capture()).trim()}`);

  const predicate = { verdict: outcome.ok ? "passed" : "failed", ended_at: new Date().toISOString() };
  await seal(dir, { predicateType: RUN_PREDICATE, predicate }, key);
  const { faults } = await verify(dir, [key]);
  console.log(`verified  ${task.subject}: ${faults.length} faults`);
  return { result: outcome.ok ? outcome.result : outcome.error_msg, failed: !outcome.ok || faults.length > 0 };
}

/** Starts every task that is ready, and each of those in turn starts what it has unblocked. */
async function dispatch() {
  const started = await board.batch((tx) => tx.dispatchable().map(({ id }) => tx.dispatch(id, "own-loop")));
  await Promise.all(
    started.map(async (task) => {
      const report = await work(task, randomUUID());
      await board.batch((tx) => {
        tx.completeWork(task.id, { attempt: task.attempt, ...report });
        tx.completeVerified();
      });
      await dispatch();
    }),
  );
}

const add = (subject, ...after) =>
  board.create({ subject, dependsOn: after.map(({ id }) => id), verify: "auto", worker: { agentType: "shouter" } });

try {
  await add("release", await add("parse"), await add("print"));
  await session.start({ argv: ["cat"] });
  await dispatch();
} finally {
  await Promise.all([tmux.kill(), board.close()]);
}

const { rows, freshness } = await new RunIndex(store.dir).sql("SELECT task, state FROM runs ORDER BY task");
for (const { task, state } of rows) console.log(`indexed   ${task}: ${state}`);
console.log(`The index is ${freshness.state}.`);
