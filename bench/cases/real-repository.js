// A chain and a fan-out that edit real files, against the loop that people write by hand. The loop costs the same for
// each task, so it does fewer. aw's time includes its start-up and its first checkouts.
import { realRepository } from "../fixtures/sources.js";
import { awPath, run, time } from "../harness.js";
import { writePlan } from "../repository.js";
import { SCALES } from "../sizes.js";

export const section = "A real project";

const [TASKS, LOOPED] = [40, 5];

const LOOP = `n=0
for file; do
  n=$((n + 1))
  git worktree add -q -b "t$n" "../t$n"
  (cd "../t$n" && sh -c "echo // Edited >> $file" && git add -A && git commit -qm "t$n")
  git worktree remove "../t$n"
  git merge -q "t$n"
done`;

const SHAPES = {
  chain: (files) => files.map((file, n) => ({ id: n, run: `echo // ${n} >> ${file}`, depends_on: n ? [n - 1] : [] })),
  "fan-out": (files) => [{ id: "each", for_each: files, run: 'echo // Each >> "$AW_ITEM"' }],
};

export default async function* () {
  const stages = [];
  for (const scale of SCALES) {
    const { options, editable } = await realRepository(scale);
    const files = editable.filter((_, n) => n % (5 * scale) === 0).slice(0, TASKS);
    const loop = await time(() => run(["sh", "-ec", LOOP, "sh", ...files.slice(0, LOOPED)], options));
    stages.push({ options, files, baseline: loop / LOOPED });
  }
  for (const [name, tasksOf] of Object.entries(SHAPES)) {
    const sizes = [];
    for (const { options, files, baseline } of stages) {
      const plan = writePlan(options, { name, tasks: tasksOf(files) });
      const ms = await time(() => run([process.execPath, awPath, "run", plan], options));
      const commits = Number(run(["git", "rev-list", "--count", `main..aw/${name}`], options));
      if (commits !== TASKS) throw new Error(`${commits} of ${TASKS} tasks landed`);
      sizes.push({ against: "git loop", unit: "ms", aw: ms / TASKS, baseline });
    }
    yield { name: `A task of a ${TASKS}-task ${name}`, sizes };
  }
}
