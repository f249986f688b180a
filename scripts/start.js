// `npm start` builds the CLI and runs the quickstart. `npm start -- ARGS` runs `aw ARGS` in the caller's folder.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { quickstart } from "./quickstart.js";
import { buildSqlite, install, root, tool, toStderr } from "./toolchain.js";

const cli = join(root, "packages/cli");
const aw = join(cli, JSON.parse(readFileSync(join(cli, "package.json"), "utf8")).bin.aw);

function isBuilt() {
  const sources = readdirSync(join(root, "packages"))
    .map((name) => join(root, "packages", name, "src"))
    .filter((dir) => existsSync(dir))
    .flatMap((dir) => readdirSync(dir, { recursive: true }).map((file) => join(dir, file)));
  const builtAt = statSync(aw, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return [join(root, "pnpm-lock.yaml"), ...sources].every((file) => statSync(file).mtimeMs < builtAt);
}

install("cli");
// Turbo would know too, but takes longer to ask than most commands take to run.
if (!isBuilt()) tool(["turbo", "run", "build", "--filter", "@aw/cli", "--force"], toStderr);

const args = process.argv.slice(2);
if (["index", "stats"].includes(args[0])) await buildSqlite();
if (args.length === 0) quickstart(aw);
else {
  const child = spawn(process.execPath, [aw, ...args], { cwd: process.env.INIT_CWD, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}
