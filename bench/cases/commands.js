// The commands that read a plan or a finished board, against Node's own start-up, at a usual size and ten times that.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { awPath, compareWithNode, run } from "../harness.js";
import { chain, repository, writePlan } from "../repository.js";

export const section = "Views and other commands";

const ROUNDS = 5;
const SIZED = [
  "logs",
  "logs t7",
  "diff",
  "report",
  "report --html",
  "export -o ../plan.tar",
  "blame out-7.txt --board plan",
  "run ../plan.json --dry-run",
  "plan graph ../plan.json",
  "plan import ../list.md",
  "gc --dry-run",
];
const UNSIZED = ["doctor", "config show", "commands", "completion bash", "plan schema", "plan template pipeline"];

const timed = (command, repo, size = "") =>
  compareWithNode({
    name: `\`aw ${command.replaceAll("../", "")}\`${size}`,
    args: command.split(" "),
    rounds: ROUNDS,
    ...repo,
  });

export default async function* () {
  for (const command of UNSIZED) yield await timed(command, repository(1));
  for (const size of [40, 400]) {
    const [repo, tasks] = [repository(50), chain(size)];
    run([process.execPath, awPath, "run", writePlan(repo, { tasks })], repo);
    writeFileSync(join(repo.cwd, "../list.md"), tasks.map(({ run }) => `- [ ] ${run}\n`).join(""));
    for (const command of SIZED) yield await timed(command, repo, `, ${size} tasks`);
  }
}
