// The repository's npm scripts. Each installs what it needs, so all work on a fresh clone.
import { install, tool } from "./toolchain.js";

const [name, ...args] = process.argv.slice(2);

const build = () => tool(["turbo", "run", "build"]);

function lint() {
  tool(["biome", "check", "--error-on-warnings"]);
  tool(["tsc"]);
  tool(["node", "scripts/check-imports.js"]);
}

function test(env) {
  build();
  if (args.length === 0) lint();
  tool(["vitest", "run", ...args], { env });
}

const tasks = {
  build,
  lint,
  format: () => tool(["biome", "check", "--write", ...args]),
  test: () => test({}),
  "test:long": () => test({ AW_TEST_LONG: "1" }),
  bench() {
    build();
    tool(["node", "bench/run.js", ...args]);
  },
  changeset: () => tool(["changeset", ...args]),
};

install("all");
tasks[name]();
