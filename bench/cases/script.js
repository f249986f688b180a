// Running a finished script again, as it is and after an edit that changes no call. Each leaf is a command that answers at once.
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { awPath, compare, compareWithNode, run, time } from "../harness.js";
import { repository } from "../repository.js";

export const section = "Plans";

const SCRIPT = `const meta = { name: "wide", description: "Two stages for each item" };
const answers = await pipeline([...Array(args.leaves / 2).keys()], (n) => agent("Look at " + n), (said) => agent("Judge " + said));
return answers.filter(Boolean).length * 2;`;

export default async function* () {
  for (const [leaves, atMost] of [[100], [1000, 12]]) {
    const repo = repository(50);
    const file = join(repo.cwd, "..", "wide.js");
    writeFileSync(file, SCRIPT);
    writeFileSync(
      join(repo.env.AW_HOME, "config.toml"),
      '[agents.echo]\nkind = "command"\ncommand = ["cat"]\nsandbox = "off"\n',
    );
    const args = ["run", file, "--agent", "echo", "--args-json", JSON.stringify({ leaves })];
    const finish = () => JSON.parse(run([process.execPath, awPath, ...args, "--json"], repo));
    finish();
    const name = `\`aw run\` of a finished ${leaves.toLocaleString("en")}-leaf script`;
    const row = await compareWithNode({ name, args, atMost, rounds: 11, ...repo });
    const replayed = await compare({
      name: `the same after an edit, which replays all ${leaves.toLocaleString("en")} calls`,
      against: "node -e 0",
      aw() {
        appendFileSync(file, "\n// Edited.");
        return time(() => run([process.execPath, awPath, ...args], repo));
      },
      baseline: () => time(() => run([process.execPath, "-e", "0"], repo)),
    });
    const { result, tasks } = finish();
    if (result !== leaves || tasks.some(({ runs }) => runs.length !== 1))
      throw new Error("A leaf was lost or repeated");
    yield* [row, replayed];
  }
}
