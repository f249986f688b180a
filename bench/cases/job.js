// One job from start to receipt, against Node's own start-up.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { awPath, compareWithNode, run } from "../harness.js";
import { repository } from "../repository.js";

export const section = "Agents";

export default async function* () {
  const repo = repository(50);
  writeFileSync(join(repo.env.AW_HOME, "config.toml"), '[agents.echo]\nkind = "command"\ncommand = ["cat"]\n');
  const args = ["subagent", "--agent", "echo", "--prompt", "Hello.", "--json"];
  const { dir } = JSON.parse(run([process.execPath, awPath, ...args], repo));
  const { sandbox } = JSON.parse(readFileSync(join(dir, "contract.json"), "utf8"));
  yield await compareWithNode({
    name: `\`aw subagent\`, command agent, sandbox: ${sandbox}`,
    args,
    atMost: 7,
    ...repo,
  });
}
