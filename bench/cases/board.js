// The board on a layered graph, 50 wide with three dependencies a task: create every task, then dispatch, report and
// complete each.
import { closeSync, fdatasyncSync, openSync, readFileSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Board, taskToJson } from "../../packages/board/dist/index.js";
import { absolute, compare, environment, folder, run, time } from "../harness.js";

export const section = "Boards";

const WIDTH = 50;
const MUTATIONS_PER_TASK = 4;
const boardModule = new URL("../../packages/board/dist/index.js", import.meta.url).href;

const newLocation = () => ({ dir: folder(), session: "bench" });
const logOf = ({ dir, session }) => join(dir, `${session}.jsonl`);
const idOf = (index) => (index + 1).toString(36);

function taskAt(index) {
  const layerAbove = index - (index % WIDTH) - WIDTH;
  const dependsOn = layerAbove < 0 ? [] : [0, 1, 2].map((step) => idOf(layerAbove + ((index + step) % WIDTH)));
  return { subject: `Task ${index}`, verify: "auto", worker: { agentType: "coder" }, dependsOn };
}

async function work(board, { id }) {
  const { attempt } = await board.dispatch(id, "worker");
  await board.completeWork(id, { attempt, result: "ok", failed: false });
  await board.transition(id, "completed", { actor: "system" });
}

const together = (items, action) => Promise.all(items.map(action));
async function inTurn(items, action) {
  for (const item of items) await action(item);
}

async function createAll(board, size, each) {
  for (let first = 0; first < size; first += WIDTH) {
    const layer = Array.from({ length: WIDTH }, (_, column) => taskAt(first + column));
    await each(layer, (task) => board.create(task));
  }
}

/** Microseconds per mutation over a board's whole life, its snapshots and closing included. */
async function lifecycle(size, each, location = newLocation()) {
  const elapsed = await time(async () => {
    const board = await Board.open(location);
    await createAll(board, size, each);
    while (board.counts().completed < size) await each(board.dispatchable(), (task) => work(board, task));
    await board.close();
  });
  return (elapsed * 1000) / (size * MUTATIONS_PER_TASK);
}

/** Microseconds to append and sync each line of a log, with nothing else. */
async function rawAppends(log) {
  const lines = readFileSync(log, "utf8")
    .split(/(?<=\n)/)
    .map((line) => Buffer.from(line));
  const fd = openSync(join(folder(), "raw"), "a");
  const elapsed = await time(() => {
    for (const line of lines) {
      writeSync(fd, line);
      fdatasyncSync(fd);
    }
  });
  closeSync(fd);
  return (elapsed * 1000) / lines.length;
}

/** Microseconds per call when 50 tasks are ready. */
async function dispatchableCost(size) {
  const board = Board.memory();
  await createAll(board, size, together);
  const calls = 2000;
  return async () => {
    const elapsed = await time(() => {
      for (let call = 0; call < calls; call++) board.dispatchable();
    });
    return (elapsed * 1000) / calls;
  };
}

/** Times `action` in a new process, after `setup`, and takes that process's peak memory. */
function inNewProcess(setup, action) {
  const script = `${setup}; const start = performance.now(); ${action};
    console.log(JSON.stringify({ ms: performance.now() - start, mib: process.resourceUsage().maxRSS / 1024 }))`;
  // A process inherits the peak of the one that it was forked from, so a shell stands between.
  const command = ["sh", "-c", '"$@"; exit $?', "sh", process.execPath, "--input-type=module", "-e", script];
  return JSON.parse(run(command, { env: environment() }));
}

const withBoard = (location, action) =>
  inNewProcess(
    `import { Board } from "${boardModule}"`,
    `const board = await Board.open(${JSON.stringify(location)}); ${action}`,
  );

async function* mutations(large) {
  const small = newLocation();
  await lifecycle(1000, inTurn, small);
  const raw = { against: "append and fdatasync", baseline: () => rawAppends(logOf(small)), unit: "µs" };
  yield compare({ name: "Board: one awaited mutation", aw: () => lifecycle(1000, inTurn), atMost: 2, ...raw });
  yield compare({
    name: "Board: a mutation among 50 callers",
    aw: () => lifecycle(1000, together),
    atMost: 0.5,
    ...raw,
  });

  yield compare({
    name: "Board: a mutation among 50 callers, 100,000 tasks",
    against: "1,000 tasks",
    isGrowth: true,
    aw: () => {
      rmSync(large.dir, { recursive: true });
      return lifecycle(100_000, together, large);
    },
    baseline: () => lifecycle(1000, together),
    atMost: 1.5,
    rounds: 3,
    unit: "µs",
  });
  yield compare({
    name: "Board: dispatchable(), 100,000 tasks",
    against: "1,000 tasks",
    isGrowth: true,
    aw: await dispatchableCost(100_000),
    baseline: await dispatchableCost(1000),
    atMost: 1.5,
    unit: "µs",
  });
}

async function* opening(large) {
  const state = join(folder(), "state.json");
  writeFileSync(state, JSON.stringify(Board.read(large).list().map(taskToJson)));
  const readState = `import fs from "node:fs"; const text = fs.readFileSync(${JSON.stringify(state)}, "utf8")`;
  const parse = { against: "JSON.parse", baseline: () => inNewProcess(readState, "JSON.parse(text)").ms };

  const name = "Board: open 100,000 completed tasks";
  yield compare({ name, aw: () => withBoard(large, "board.counts()").ms, atMost: 2, ...parse });
  yield compare({ name: `${name} and list them`, aw: () => withBoard(large, "board.list()").ms, ...parse });
  yield absolute({
    name: `${name} and list them, peak memory`,
    value: withBoard(large, "board.list()").mib,
    unit: "MiB",
    atMost: 400,
  });

  rmSync(`${logOf(large)}.snapshot`);
  const readLog = `import fs from "node:fs"; const log = fs.readFileSync(${JSON.stringify(logOf(large))}, "utf8")`;
  yield compare({
    name: `${name}, snapshot deleted`,
    against: "JSON.parse of each record",
    aw: () => withBoard(large, "").ms,
    baseline: () => inNewProcess(readLog, 'for (const line of log.trimEnd().split("\\n")) JSON.parse(line)').ms,
    rounds: 1,
  });
}

export default async function* () {
  const large = newLocation();
  yield* mutations(large);
  yield* opening(large);
}
