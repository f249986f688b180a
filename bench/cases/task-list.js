// `aw task` on a large board: a layered graph, 50 wide, with three dependencies a task.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Board } from "../../packages/board/dist/index.js";
import { awPath, compareWithNode, run } from "../harness.js";
import { repository } from "../repository.js";

export const section = "Boards";

const WIDTH = 50;

async function filled(size) {
  const repo = repository(1);
  run([process.execPath, awPath, "task", "add", "First"], repo);
  const boards = join(repo.env.AW_HOME, "boards");
  const board = await Board.open({ dir: join(boards, readdirSync(boards)[0], "tasks/tasks"), session: "open" });
  await board.batch((tx) => {
    const ids = [];
    for (let n = 0; n < size - 1; n++) {
      const above = n - (n % WIDTH) - WIDTH;
      const dependsOn = above < 0 ? [] : [0, 1, 2].map((step) => ids[above + ((n + step) % WIDTH)]);
      ids.push(tx.create({ subject: `Task number ${n}`, dependsOn }).id);
    }
  });
  await board.close();
  return repo;
}

export default async function* () {
  for (const [size, atMost] of [[10_000, 4], [100_000]]) {
    const repo = await filled(size);
    for (const args of [["add", "One more"], ["ready"]]) {
      yield await compareWithNode({
        name: `\`aw task ${args[0]}\`, ${size.toLocaleString("en")} tasks`,
        args: ["task", ...args],
        atMost,
        ...repo,
      });
    }
  }
}
