// A chain of one-file commands, against the loop that people write by hand. Each side starts from a new repository.
import { awPath, compare, run, time } from "../harness.js";
import { chain, repository, writePlan } from "../repository.js";

export const section = "Plans";

const TASKS = 40;

const LOOP = `
for n in $(seq 0 ${TASKS - 1}); do
  git worktree add -q -b "t$n" "../t$n"
  (cd "../t$n" && sh -c "echo $n > out-$n.txt" && git add -A && git commit -qm "t$n")
  git worktree remove "../t$n"
  git merge -q "t$n"
done`;

async function timed(size, branch, commandFor) {
  const repo = repository(size);
  const command = commandFor(repo);
  const ms = await time(() => run(command, repo));
  const commits = Number(run(["git", "rev-list", "--count", branch], repo));
  if (commits !== TASKS + 1) throw new Error(`${branch} has ${commits} commits`);
  return ms;
}

export default async function* () {
  for (const [size, atMost, rounds] of [
    [50, 0.5, 21],
    [5000, 0.15, 3],
  ]) {
    yield await compare({
      name: `${TASKS}-task chain, ${size.toLocaleString("en")} files`,
      against: "git loop",
      aw: () =>
        timed(size, "aw/plan", (repo) => [process.execPath, awPath, "run", writePlan(repo, { tasks: chain(TASKS) })]),
      baseline: () => timed(size, "main", () => ["sh", "-ec", LOOP]),
      atMost,
      rounds,
    });
  }
}
