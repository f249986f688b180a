import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./toolchain.js";

/** Runs examples/quickstart in a scratch repository with its own state, and leaves both to be looked at. */
export function quickstart(aw) {
  const scratch = mkdtempSync(join(tmpdir(), "aw-quickstart-"));
  const cwd = join(scratch, "units");
  const env = { ...process.env, AW_HOME: join(scratch, "state") };
  cpSync(join(root, "examples/quickstart"), cwd, { recursive: true });

  function run(program, args) {
    const { status } = spawnSync(program, args, { cwd, env, stdio: ["ignore", "inherit", "inherit"] });
    if (status !== 0) process.exit(status ?? 1);
  }
  function show(line) {
    console.log(`\n$ ${line}`);
    const [program, ...args] = line.split(" ");
    if (program === "aw") run(process.execPath, [aw, ...args]);
    else run(program, args);
  }

  const settings = ["user.name=aw", "user.email=aw@localhost", "commit.gpgsign=false", "core.hooksPath=/dev/null"];
  run("git", ["init", "--quiet", "--initial-branch", "main"]);
  run("git", ["add", "--all"]);
  run("git", [...settings.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "-m", "Convert lengths"]);

  console.log(`A scratch repository is at ${cwd}`);
  show("aw run plan.yaml");
  show("git --no-pager log --oneline --stat main..aw/quickstart");
  show("aw verify quickstart");
  console.log(`
To put aw on your PATH:
  npm install --global ${join(root, "packages/cli")}

To look around the scratch repository:
  cd ${cwd} && export AW_HOME=${env.AW_HOME}
  aw report   # what was done, for a pull request
  aw merge    # verify it, and take it into main

To do the same with an agent, install Claude Code, log in to it, and in any git repository type:
  aw run -p "fix the date parser" --check "npm test"
or write a plan with "aw init", where a task has a "prompt" in place of "run".`);
}
