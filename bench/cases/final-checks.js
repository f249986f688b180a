// How often the full suite runs in a migration in which one agent breaks it and then repairs it. The suite logs each
// tree that it is given, and a second run on one tree is the rerun that tells a failure from a flake.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { absolute, awPath, folder, run } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Checks";

const AGENT = `
echo "// migrated" >> "$AW_ITEM"
case "$AW_ITEM" in */file-$BREAKER.js) grep -q "final check" || echo "// broken" >> "$AW_ITEM" ;; esac`;

function suiteRuns(files, breaker) {
  const [repo, log] = [repository(files), join(folder(), "log")];
  const agent = `[agents.coder]\nkind = "command"\nsandbox = "off"\ncommand = ${JSON.stringify(["sh", "-c", AGENT])}\n`;
  writeFileSync(join(repo.env.AW_HOME, "config.toml"), agent);
  const plan = writePlan(repo, {
    env: { BREAKER: String(breaker), LOG: log },
    checks: ["grep -q migrated $AW_CHANGED_FILES"],
    final_checks: ['git rev-parse HEAD^{tree} >> "$LOG"; ! grep -r broken src'],
    tasks: [{ id: "migrate", for_each: "src/**/*.js", agent: "coder", prompt: "Migrate {{ item }}." }],
  });
  run([process.execPath, awPath, "run", plan], repo);
  const trees = readFileSync(log, "utf8").trim().split("\n");
  if (trees.length < 3) throw new Error("The break was not found.");
  return trees.filter((tree, index) => tree !== trees[index - 1]).length;
}

export default async function* () {
  for (const [files, breakers] of [
    [40, [0, 17, 39]],
    [200, [123]],
  ]) {
    yield absolute({
      name: `Full suites for one break among ${files} tasks, at worst`,
      value: Math.max(...breakers.map((breaker) => suiteRuns(files, breaker))),
      unit: "runs",
      atMost: 2 + Math.ceil(Math.log2(files)),
    });
  }
}
