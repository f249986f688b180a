// Start-up with a plugin installed, against --no-plugins, under which aw does not even look for one.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { awPath, compare, run, time } from "../harness.js";
import { chain, repository, writePlan } from "../repository.js";

export const section = "Views and plugins";

export default async function* () {
  const repo = repository(50);
  const aw = (...args) => run([process.execPath, awPath, ...args], repo);
  aw("run", writePlan(repo, { tasks: chain(10) }));
  const home = repo.env.AW_HOME;
  cpSync(new URL("../../examples/plugin", import.meta.url), join(home, "node_modules/aw-plugin-example"), {
    recursive: true,
  });

  for (const [state, config, atMost] of [
    ["not enabled", '[checks]\nunit = "npm test"\n', 1.03],
    ["enabled", '[plugins]\nenabled = ["aw-plugin-example"]\n'],
  ]) {
    writeFileSync(join(home, "config.toml"), config);
    for (const command of ["--help", "status"]) {
      yield await compare({
        name: `\`aw ${command}\`, a plugin ${state}`,
        against: "--no-plugins",
        aw: () => time(() => aw(command)),
        baseline: () => time(() => aw("--no-plugins", command)),
        atMost,
        rounds: 41,
      });
    }
  }
}
