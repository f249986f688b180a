// An overnight migration in small: 40 files, a suite that binds a port and is flaky, and one change that breaks it.
import { freePort, makeProject, note, seeded } from "@aw/testkit";
import { expect, test } from "vitest";

const FILES = Array.from({ length: 40 }, (_, n) => `packages/p${n % 4}/src/f${n}.js`);

/** Binds a port while it works. On some trees, chosen by the seed, it fails the first time that it sees them. */
const SUITE = `
const { execSync } = require("child_process"), fs = require("fs");
const [kind, port, ...files] = process.argv.slice(2), { SIGNALS, SEED } = process.env;
const note = (word) => fs.appendFileSync(SIGNALS + "/trace", word + "\\n");
const server = require("net").createServer().on("error", () => { note("port taken"); process.exit(1); });
server.listen(port, () => {
  const tree = execSync("git rev-parse HEAD^{tree}").toString().trim(), seen = SIGNALS + "/" + kind + tree;
  const isUnlucky = (parseInt(tree.slice(0, 6), 16) + Number(SEED)) % 4 === 0 && !fs.existsSync(seen);
  note(fs.existsSync(seen) ? kind + " again" : kind);
  fs.writeFileSync(seen, "");
  const wrong = files.filter((file) => fs.readFileSync(file, "utf8").includes(kind === "full" ? "-1" : "var "));
  if (isUnlucky) console.log("timed out waiting for the login page");
  for (const file of wrong) console.log("FAIL " + file);
  setTimeout(() => process.exit(isUnlucky || wrong.length > 0 ? 1 : 0), 20);
});`;

test("a migration pays for no flake and no port, and a planted break is bisected to its task and repaired", async () => {
  const random = seeded(8);
  const planted = random.pick(FILES);
  const sources = Object.fromEntries(FILES.map((file) => [file, "var value = 1;\n"]));
  const project = makeProject({ ...sources, "suite.cjs": SUITE, ".gitignore": "node_modules\n", lock: "1\n" });
  project.agent(
    "coder",
    `${note("agent $AW_ITEM")}; value=1
     if [ "$AW_ITEM" = ${planted} ] && ! grep -q "FAIL ${planted}"; then value=-1; fi
     echo "const value = $value;" > "$AW_ITEM"`,
  );
  const result = await project.run({
    env: { SEED: String(random.int(1000)) },
    setup: {
      run: `${note("setup")}; for dir in . packages/*; do mkdir $dir/node_modules; done`,
      inputs: ["lock"],
      keep: ["**/node_modules"],
    },
    checks: ["mkdir -p packages/p0/node_modules/.cache; node suite.cjs quick $AW_PORT $AW_CHANGED_FILES"],
    final_checks: [{ run: `node suite.cjs full ${await freePort()} packages/*/src/*.js`, lock: "port" }],
    tasks: [{ id: "migrate", for_each: "packages/*/src/*.js", agent: "coder", prompt: "Use const in {{ item }}." }],
  });

  const times = (word) => project.trace().filter((other) => other === word).length;
  expect(result).toMatchObject({ state: "done", final_checks: { state: "passed" } });
  expect(FILES.map((file) => times(`agent ${file}`))).toEqual(FILES.map((file) => (file === planted ? 2 : 1)));
  expect(times("port taken")).toBe(0);
  expect(result.flaky.length).toBeGreaterThan(0);
  expect(times("full")).toBeLessThanOrEqual(2 + Math.ceil(Math.log2(FILES.length)));
  expect(times("setup")).toBeLessThanOrEqual(8);
  expect(project.git("grep", "-h", "value =", "aw/plan", "--", "packages").split("\n")).toEqual(
    FILES.map(() => "const value = 1;"),
  );
  expect(project.commits()).toHaveLength(FILES.length);
  expect((await project.aw("merge")).exitCode).toBe(0);
}, 240_000);
