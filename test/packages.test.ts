import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, longTest, makeRepo, pack, runReadmeExample, scratch, writeFiles } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { copyOfCheckout, plainPath } from "./checkout.ts";

const manifestOf = (name) => JSON.parse(readFileSync(`packages/${name}/package.json`, "utf8"));
const published = readdirSync("packages").filter((name) => !manifestOf(name).private);
const libraries = published.filter((name) => name !== "cli");

/** Their examples need a server or SQLite, or are run from a tarball by their own tests. */
const RUN_ELSEWHERE = ["temporal", "index", "journal", "board"];

longTest("each packed library installs and runs alone, with only what it declares", { timeout: 600_000 }, async () => {
  // One install serves all. With no hoisting, neither a project nor a package sees more than it asked for.
  const workspace = scratch();
  const tarballs = Object.entries(await pack(libraries)).map(([name, file]) => [`@aw/${name}`, `file:${file}`]);
  const settings = { packages: libraries, hoist: false, overrides: Object.fromEntries(tarballs) };
  writeFiles(workspace, { "pnpm-workspace.yaml": JSON.stringify(settings), "package.json": "{}" });
  const exampleOf = (name) => readFileSync(`packages/${name}/README.md`, "utf8").match(/```[jt]s\n(.*?)```/s)[1];
  for (const name of libraries) {
    const used = [name, ...[...exampleOf(name).matchAll(/from "@aw\/(\w+)/g)].map(([, other]) => other)];
    const dependencies = Object.fromEntries(used.map((other) => [`@aw/${other}`, "*"]));
    writeFiles(workspace, { [`${name}/package.json`]: JSON.stringify({ type: "module", dependencies }) });
  }
  await execa("pnpm", ["install", "--ignore-scripts", "--prefer-offline", "--no-frozen-lockfile"], { cwd: workspace });

  for (const name of libraries) {
    const cwd = join(workspace, name);
    const entries = Object.keys(manifestOf(name).exports).filter((entry) => !entry.endsWith(".json"));
    const imports = entries.map((entry) => `import "@aw/${name}${entry.slice(1)}";`).join("");
    await execa(process.execPath, ["--input-type=module", "-e", imports], { cwd, env: { NODE_PATH: undefined } });
    if (RUN_ELSEWHERE.includes(name)) continue;
    makeRepo(undefined, { dir: join(cwd, "repo") });
    expect(await runReadmeExample(cwd, name)).toBe(exampleOf(name).match(/console\.log.*\/\/ (.*)$/m)[1]);
  }
});

/** `npm install --global` where nothing can be compiled and no binary is downloaded. */
function installWithNoCompiler(prefix, ...args) {
  const env = { PATH: plainPath, CC: "false", CXX: "false", MAKE: "false", npm_config_build_from_source: "true" };
  const flags = ["--global", "--prefix", prefix, "--no-audit", "--no-fund", "--prefer-offline"];
  return execa("npm", ["install", ...flags, ...args], { cwd: prefix, env });
}

/** The main job, and each command that needs a file besides the bundle's code. */
async function useInstalled(prefix) {
  const repo = makeRepo(null);
  cpSync("examples/quickstart", repo.dir, { recursive: true });
  repo.git("add", "--all");
  repo.git("commit", "-qm", "Start");
  const options = { cwd: repo.dir, env: cleanEnvironment(), extendEnv: false };
  const aw = async (...args) => (await execa(join(prefix, "bin/aw"), args, options)).stdout;

  expect(await aw("run", "plan.yaml")).toContain("quickstart: done");
  expect(await aw("verify")).toMatch(/Verified: \d receipts and 4 commits/);
  expect(await aw("report", "--html")).toMatch(/<style>.*\.diff-line.*mass/s);
  expect(await aw("plan", "types")).toContain("declare");
  await expect(aw("stats")).rejects.toThrow(/The index needs better-sqlite3/);

  const side = scratch();
  writeFiles(side, { "sum.js": 'const meta = { name: "sum", description: "Adds" }; return 1 + 1' });
  expect(JSON.parse(await aw("run", join(side, "sum.js"), "--json")).result).toBe(2);

  const ui = execa(join(prefix, "bin/aw"), ["ui", "--no-open", "--port", "0", "--json"], { ...options, reject: false });
  try {
    const { url } = JSON.parse((await ui[Symbol.asyncIterator]().next()).value);
    const [, script] = (await (await fetch(url)).text()).match(/<script type="module" src="(.*?)"/);
    expect((await fetch(new URL(script, url))).status).toBe(200);
  } finally {
    ui.kill();
    await ui;
  }
}

const suiteIn = (dir) => readdirSync(dir, { recursive: true }).sort();

test("the CLI installs from its tarball with no compiler, and does the main job", { timeout: 600_000 }, async () => {
  const prefix = scratch();
  await installWithNoCompiler(prefix, (await pack(["cli"])).cli);
  await useInstalled(prefix);
  expect(suiteIn(join(prefix, "lib/node_modules/@aw/cli/dist/suite"))).toEqual(suiteIn("packages/eval/suite"));
});

longTest("the CLI installs from a git URL with no compiler, and does the main job", { timeout: 900_000 }, async () => {
  const prefix = scratch();
  const source = makeRepo(null, { dir: await copyOfCheckout() });
  source.git("add", "--all");
  source.git("commit", "-qm", "All");
  const url = `git+file://${source.dir}`;
  await expect(installWithNoCompiler(scratch(), url)).rejects.toThrow(/only with --install-links/);
  await installWithNoCompiler(prefix, "--install-links", url);
  await useInstalled(prefix);
  const installed = join(prefix, "lib/node_modules/aw-monorepo/packages/cli");
  expect(suiteIn(join(installed, "dist/suite"))).toEqual(suiteIn("packages/eval/suite"));
  expect(existsSync(join(installed, "src"))).toBe(false);
});

test.each([
  ['import "@aw/subagent";', /not among what @aw\/board may import/],
  ['await import("@aw/journal/src/lock.ts");', /not exported by @aw\/journal/],
  ['export * from "../../journal/src/index.ts";', /reaches outside its package/],
])("the import check refuses %s in the board", async (source, message) => {
  const packages = scratch();
  const manifest = JSON.stringify({ exports: { ".": "x" }, dependencies: { "@aw/journal": "*" } });
  writeFiles(packages, {
    "journal/package.json": manifest,
    "journal/src/index.ts": "",
    "board/package.json": manifest,
    "board/src/index.ts": source,
  });
  const result = await execa(process.execPath, ["scripts/check-imports.js", packages], { reject: false });
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
});

test("the root, which a git URL installs, depends on what the CLI does", () => {
  const { dependencies, optionalDependencies } = manifestOf("cli");
  expect(manifestOf("..")).toMatchObject({ dependencies, optionalDependencies });
});
