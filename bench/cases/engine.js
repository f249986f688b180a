// The engine alone, with a runner that does nothing, against LangGraph.js with nodes that do nothing. Both keep their
// state on the disk. Each side runs in this process, from a new board or database, and its set-up is in the time.
import { setMaxListeners } from "node:events";
import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { findBoard, findProject, loadConfig, loadPlan, runPlan } from "../../packages/engine/dist/index.js";
import { RunFolder } from "../../packages/runner/dist/index.js";
import { compare, folder, time } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "The engine alone";

const require = createRequire(new URL("../../packages/testkit/package.json", import.meta.url));
// LangGraph adds one for each node that is running.
setMaxListeners(0);

const STEPS = 200;
/** Its start and its landing, in each of two journals. */
const SYNCS_A_STEP = 4;
const names = Array.from({ length: STEPS }, (_, n) => `t${n}`);

const WORK = { succeeded: true, answer: "", exit_code: 0, session_id: null, model: null, usage: null, cost_usd: null };

/** It leaves only the outcome, which the engine reads back. */
const idleRunner = {
  async execute({ id: run, board, task, base }, { runsDir }) {
    const snapshot = { commit: base.id, tree: base.tree, changed_files: [], discarded: [] };
    const findings = { verdict: "passed", error: null, work: WORK, snapshot, checks: [] };
    const outcome = { schema: "aw/outcome/v1", run, board, task, base: base.id, ...findings };
    outcome.ended_at = new Date().toISOString();
    new RunFolder(runsDir, run).create().writeOutcome(outcome);
    return { outcome, receiptSha256: "0".repeat(64) };
  },
  recover: async () => undefined,
};

async function withEngine(before) {
  const repo = repository(1);
  const tasks = names.map((id, n) => ({ id, run: "true", depends_on: before(n) ?? [] }));
  const file = writePlan(repo, { concurrency: STEPS, tasks });
  const project = await findProject(repo.cwd, repo.env);
  const config = loadConfig(project.configFile);
  const ms = await time(() => runPlan(loadPlan(file, config), { project, config, runner: idleRunner }));
  const { completed } = findBoard(project).tasks.counts();
  if (completed !== STEPS) throw new Error(`The engine completed ${completed} steps.`);
  return ms;
}

/** At its defaults it neither waits for a checkpoint nor syncs it. With `isDurable` it does both, as aw does. */
async function withLangGraph(before, { isDurable = false } = {}) {
  const { Annotation, START, StateGraph } = require("@langchain/langgraph");
  const { SqliteSaver } = require("@langchain/langgraph-checkpoint-sqlite");
  const file = join(folder(), "checkpoints.db");
  let state;
  const ms = await time(async () => {
    const graph = new StateGraph(Annotation.Root({ done: Annotation({ reducer: (a, b) => a + b, default: () => 0 }) }));
    for (const name of names) graph.addNode(name, () => ({ done: 1 }));
    for (const [n, name] of names.entries()) graph.addEdge(before(n) ?? START, name);
    const checkpointer = SqliteSaver.fromConnString(file);
    if (isDurable) checkpointer.db.pragma("synchronous = FULL");
    const durability = isDurable ? "sync" : undefined;
    const options = { configurable: { thread_id: "bench" }, recursionLimit: 2 * STEPS, durability };
    state = await graph.compile({ checkpointer }).invoke({ done: 0 }, options);
    checkpointer.db.close();
  });
  if (state.done !== STEPS) throw new Error(`LangGraph completed ${state.done} steps.`);
  return ms;
}

function syncedAppends() {
  const [file, line] = [openSync(join(folder(), "journal"), "a"), `${"x".repeat(300)}\n`];
  return time(() => {
    for (let count = 0; count < SYNCS_A_STEP * STEPS; count++) {
      writeSync(file, line);
      fdatasyncSync(file);
    }
    closeSync(file);
  });
}

export default async function* () {
  for (const [shape, before] of [
    ["step chain", (n) => names[n - 1]],
    ["wide fan-out", () => undefined],
  ]) {
    yield await compare({
      name: `The engine alone, ${STEPS}-${shape}`,
      against: "LangGraph.js",
      aw: () => withEngine(before),
      baseline: () => withLangGraph(before),
      atMost: 0.5,
    });
    yield await compare({
      name: `The same ${STEPS}-${shape}`,
      against: "LangGraph.js, syncing",
      aw: () => withEngine(before),
      baseline: () => withLangGraph(before, { isDurable: true }),
    });
  }
  yield await compare({
    name: `The engine alone, ${STEPS}-step chain, against its syncs`,
    against: `${SYNCS_A_STEP * STEPS} synced appends`,
    aw: () => withEngine((n) => names[n - 1]),
    baseline: syncedAppends,
  });
}
