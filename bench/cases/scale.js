// Plans and fan-outs of 200 and 2,000 tasks. It reads /proc, so it needs Linux.
// Each task rewrites one of 200 files, so that the larger plan does not also work in a larger repository.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { absolute, awPath, run } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Plans";

const [SMALL, LARGE, CONCURRENCY, WIDTH] = [200, 2000, 4, 50];
const SAMPLE_MS = 50;

const numbers = (size) => Array.from({ length: size }, (_, n) => n);

const SHAPES = {
  plan: (size) =>
    numbers(size).map((n) => ({
      id: `t${n}`,
      run: `echo ${n} > out-${n % SMALL}.txt`,
      depends_on: [n - WIDTH, n - WIDTH - 1].filter((other) => other >= 0).map((other) => `t${other}`),
    })),
  "fan-out": (size) => [
    { id: "each", for_each: numbers(size), run: `echo "$AW_ITEM" > "out-$((AW_ITEM % ${SMALL})).txt"` },
  ],
};

function sample(pid) {
  const read = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  return {
    memory: Number(read("status").match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) / 1024,
    "open files": readdirSync(`/proc/${pid}/fd`).length,
    processes: read(`task/${pid}/children`).split(" ").length,
  };
}

async function measure(tasks, size) {
  const repo = repository(50);
  const plan = writePlan(repo, { concurrency: CONCURRENCY, tasks });
  const start = performance.now();
  const aw = spawn(process.execPath, [awPath, "run", plan], { ...repo, stdio: "ignore" });
  const peaks = {};
  const sampling = setInterval(() => {
    if (!existsSync(`/proc/${aw.pid}`)) return;
    for (const [name, value] of Object.entries(sample(aw.pid))) peaks[name] = Math.max(peaks[name] ?? 0, value);
  }, SAMPLE_MS);
  const [code] = await once(aw, "exit").finally(() => clearInterval(sampling));
  const msPerTask = (performance.now() - start) / size;
  const commits = Number(run(["git", "rev-list", "--count", "aw/plan"], repo));
  if (code !== 0 || commits !== size + 1) throw new Error(`aw exited with ${code} and made ${commits} commits`);
  const boards = join(repo.env.AW_HOME, "boards");
  return { ...peaks, msPerTask, worktrees: readdirSync(join(boards, readdirSync(boards)[0], "plan/worktrees")).length };
}

export default async function* () {
  if (process.platform !== "linux") return;
  for (const [shape, tasksOf] of Object.entries(SHAPES)) {
    const [small, large] = [await measure(tasksOf(SMALL), SMALL), await measure(tasksOf(LARGE), LARGE)];
    const title = `A ${shape} of ${LARGE.toLocaleString("en")} tasks`;
    const row = (name, key, unit) => {
      return {
        name: `${title}: ${name}`,
        against: `${SMALL} tasks`,
        isGrowth: true,
        unit,
        aw: large[key],
        baseline: small[key],
      };
    };
    yield { ...row("time per task", "msPerTask", "ms"), atMost: 1.25 };
    yield absolute({ name: `${title}: peak memory`, value: large.memory, unit: "MiB", atMost: 300 });
    yield { ...row("worktrees", "worktrees", ""), atMost: 1 };
    // These are sampled, and a longer run has more chances to be seen at its busiest.
    for (const name of ["open files", "processes"]) yield { ...row(`most ${name}`, name, ""), atMost: 1.25 };
  }
}
