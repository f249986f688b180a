// The commands that people type all day, against Node's own start-up.
import { awPath, compareWithNode, run } from "../harness.js";
import { chain, repository, writePlan } from "../repository.js";

export const section = "Plans";

export default async function* () {
  yield await compareWithNode({ name: "`aw --help`", args: ["--help"], atMost: 3, ...repository(1) });
  for (const [tasks, atMost] of [[40, 3], [400], [1000]]) {
    const repo = repository(50);
    const plan = writePlan(repo, { tasks: chain(tasks) });
    run([process.execPath, awPath, "run", plan], repo);
    yield await compareWithNode({ name: `\`aw status\`, ${tasks} tasks`, args: ["status"], atMost, ...repo });
    yield await compareWithNode({
      name: `\`aw run\` with nothing to do, ${tasks} tasks`,
      args: ["run", plan],
      atMost: 12,
      rounds: 11,
      ...repo,
    });
    yield await compareWithNode({ name: `\`aw verify\`, ${tasks} tasks`, args: ["verify"], rounds: 11, ...repo });
  }
}
