// Random graphs of tasks that only wait, against a simulation in which the same order of tasks costs nothing else.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { awPath, time } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Plans";

const [TASKS, CONCURRENCY, SEEDS] = [100, 8, [1, 2]];

function graphOf(seed) {
  let state = seed;
  const random = (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  return Array.from({ length: TASKS }, (_, id) => ({
    id,
    ms: 1000 + random(4001),
    needs: [...new Set(Array.from({ length: id > 0 ? random(4) : 0 }, () => random(id)))],
  }));
}

/** When the last task ends, if each free slot at once takes the ready task that heads the heaviest chain. */
function simulate(tasks, weightOf) {
  const chains = tasks.map(() => 0);
  for (const task of tasks.toReversed()) {
    chains[task.id] += weightOf(task);
    for (const id of task.needs) chains[id] = Math.max(chains[id], chains[task.id]);
  }
  const [waiting, done] = [new Set(tasks.toSorted((a, b) => chains[b.id] - chains[a.id])), new Set()];
  const running = [];
  let now = 0;
  while (done.size < tasks.length) {
    for (const task of waiting) {
      if (running.length === CONCURRENCY || !task.needs.every((id) => done.has(id))) continue;
      waiting.delete(task);
      running.push({ id: task.id, end: now + task.ms });
    }
    const first = running.sort((a, b) => a.end - b.end).shift();
    done.add(first.id);
    now = first.end;
  }
  return now;
}

/** A graph's first run, and then a second, which knows how long each task took. */
async function rowsOf(seed) {
  const [graph, repo, rows] = [graphOf(seed), repository(50), []];
  const tasks = graph.map(({ id, ms, needs }) => ({
    id: `t${id}`,
    run: `sleep ${ms / 1000}; echo ${id} > out-${id}.txt`,
    depends_on: needs.map((other) => `t${other}`),
  }));
  const plan = writePlan(repo, { concurrency: CONCURRENCY, tasks });
  for (const [which, flags, weightOf] of [
    ["first run", [], () => 1],
    ["with earlier durations", ["--fresh"], ({ ms }) => ms],
  ]) {
    const aw = await time(() => promisify(execFile)(process.execPath, [awPath, "run", plan, ...flags], repo));
    const name = `Makespan of random graph ${seed}, ${which}`;
    rows.push({ name, against: "simulation", unit: "ms", aw, baseline: simulate(graph, weightOf), atMost: 1.1 });
  }
  return rows;
}

// The graphs mostly wait, so they run side by side.
export default async function* () {
  yield* (await Promise.all(SEEDS.map(rowsOf))).flat();
}
