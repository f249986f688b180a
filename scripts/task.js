// The repository's npm scripts. Each installs what it needs, so all work on a fresh clone.
import { buildCli } from "./build-cli.js";
import { buildSqlite, install, tool } from "./toolchain.js";

const [name, ...args] = process.argv.slice(2);

const build = () => tool(["turbo", "run", "build"]);

function lint() {
  tool(["biome", "check", "--error-on-warnings"]);
  for (const [name, project] of Object.entries({ packages: ".", page: "packages/dashboard/src/page" })) {
    tool(["tsc", "--project", project, "--incremental", "--tsBuildInfoFile", `.tools/${name}.tsbuildinfo`]);
  }
  tool(["node", "scripts/check-imports.js"]);
}

function checkPackages() {
  build();
  tool(["knip", "--no-progress"]);
  tool(["node", "scripts/check-packages.js"]);
}

async function test(env, files = []) {
  const sqlite = buildSqlite();
  build();
  if (args.length + files.length === 0) lint();
  await sqlite;
  tool(["vitest", "run", ...files, ...args], { env });
}

const tasks = {
  build,
  lint,
  format: () => tool(["biome", "check", "--write", ...args]),
  test: () => test({}),
  "test:long": () => test({ AW_TEST_LONG: "1" }),
  chaos: () => test({ AW_TEST_LONG: "1" }, ["test/chaos"]),
  async bench() {
    const sqlite = buildSqlite();
    build();
    await sqlite;
    tool(["node", "bench/run.js", ...args]);
  },
  async screenshots() {
    await buildSqlite();
    build();
    tool(["vitest", "run", "--config", "scripts/screenshots/vitest.config.ts", ...args]);
  },
  docs() {
    buildCli();
    tool(["node", "scripts/references/write.js"]);
  },
  "check:packages": checkPackages,
  release() {
    checkPackages();
    tool(["changeset", "publish", ...args]);
  },
  changeset: () => tool(["changeset", ...args]),
};

install("all");
await tasks[name]();
