// Independent one-file commands, each on a branch of its own: against the loop that people write by hand, and against
// a tenth as many. Each side starts from a new repository.
import { awPath, compare, run, time } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Plans";

const TASKS = 40;

const LOOP = `
for n in $(seq 0 ${TASKS - 1}); do
  git worktree add -q -b "aw/plan-t$n" "../t$n"
  (cd "../t$n" && sh -c "echo $n > out-$n.txt" && git add -A && git commit -qm "t$n")
  git worktree remove "../t$n"
done`;

async function timed(count, commandFor) {
  const repo = repository(500);
  const command = commandFor(repo);
  const ms = await time(() => run(command, repo));
  const commits = Number(run(["git", "rev-list", "--count", "--branches=aw/*", "^main"], repo));
  if (commits !== count) throw new Error(`The branches have ${commits} commits`);
  return ms;
}

function separately(count) {
  const tasks = Array.from({ length: count }, (_, n) => ({ id: `t${n}`, run: `echo ${n} > out-${n}.txt` }));
  return timed(count, (repo) => [process.execPath, awPath, "run", writePlan(repo, { land: "separate", tasks })]);
}

export default async function* () {
  yield await compare({
    name: `${TASKS} tasks on separate branches, 500 files`,
    against: "git loop",
    aw: () => separately(TASKS),
    baseline: () => timed(TASKS, () => ["sh", "-ec", LOOP]),
    atMost: 0.5,
    rounds: 3,
  });
  yield await compare({
    name: `${TASKS * 10} tasks on separate branches`,
    against: `${TASKS} tasks`,
    isGrowth: true,
    aw: () => separately(TASKS * 10),
    baseline: () => separately(TASKS),
    atMost: 10,
    rounds: 3,
  });
}
