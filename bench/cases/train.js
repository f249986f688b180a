// Many tasks with a slow check, against one. Each needs its check twice: alone, and on top of those ahead of it.
import { awPath, compare, run, time } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Checks";

const TASKS = 16;

async function timed(count) {
  const repo = repository(50);
  const tasks = Array.from({ length: count }, (_, n) => ({ id: `t${n}`, run: `echo ${n} > out-${n}.txt` }));
  const plan = writePlan(repo, { concurrency: TASKS, checks: ["sleep 2"], tasks });
  const ms = await time(() => run([process.execPath, awPath, "run", plan], repo));
  const commits = Number(run(["git", "rev-list", "--count", "main..aw/plan"], repo));
  if (commits !== count) throw new Error(`${commits} of ${count} tasks landed`);
  return ms;
}

export default async function* () {
  yield await compare({
    name: `${TASKS} tasks at once, each with a 2 s check`,
    against: "one such task",
    aw: () => timed(TASKS),
    baseline: () => timed(1),
    atMost: 3,
    rounds: 3,
  });
}
