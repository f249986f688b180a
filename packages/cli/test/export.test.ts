import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { verifyArchive } from "@aw/engine/export";
import { campaign, cleanEnvironment, makeProject, scratch, seeded, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { ranProject } from "./review-stage.ts";

async function exported() {
  const project = await ranProject([{ id: "a" }, { id: "b" }], { checks: ["true"] });
  await project.aw("review", "accept", "a");
  const file = join(project.side, "evidence.tar");
  expect((await project.aw("export", "plan", "-o", file)).exitCode).toBe(0);
  return {
    project,
    file,
    faults: async (path) => (await verifyArchive({ stateDir: project.home, env: project.env }, path)).faults,
  };
}

test("exporting twice gives identical bytes, which verify with no state and only with the right key", async () => {
  const { project, file } = await exported();
  utimesSync(join(project.runOf("a").dir, "output.log"), 1e9, 1e9);
  const [cwd, env] = [scratch(), cleanEnvironment()];
  await project.start(["export", "-o", join(cwd, "again")], { env: { ...project.env, TZ: "Asia/Tokyo" } });
  expect(readFileSync(join(cwd, "again")).equals(readFileSync(file))).toBe(true);
  expect(execFileSync("tar", ["-xOf", file, `runs/${project.runOf("b").id}/prompt.md`], { encoding: "utf8" })).toBe(
    "echo b > b",
  );

  const [own, other] = [(await project.aw("key")).stdout, (await makeProject().aw("key")).stdout];
  writeFiles(cwd, { "own.pem": own, "other.pem": other });
  const stranger = (...args) => project.start(args, { cwd, env });
  expect(await stranger("verify", "again", "--key", "other.pem", "--key", own)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Verified: 3 receipts and 2 commits.*a was accepted/s),
  });
  expect(await stranger("verify", "again", "--key", "other.pem")).toMatchObject({ exitCode: 1 });
  expect(await stranger("verify", "again", "--key", "again")).toMatchObject({ exitCode: 2 });
  expect(readdirSync(env.HOME)).toEqual([]);

  const { id } = JSON.parse((await stranger("key", "trust", "own.pem", "--json")).stdout);
  expect((await stranger("verify", "again")).exitCode).toBe(0);
  await stranger("key", "distrust", id.slice(0, 12));
  expect(await stranger("verify", "again")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("--key") });
});

test("no bit of an archive can change, and none can be cut or added", async () => {
  const { file, faults } = await exported();
  const [original, random, copy] = [readFileSync(file), seeded(7), join(scratch(), "copy.tar")];
  const edits = [
    () => original.subarray(0, -1024),
    () => original.subarray(0, random.int(original.length)),
    () => Buffer.concat([original, Buffer.alloc(512)]),
    () => Buffer.alloc(0),
  ];
  const flip = (at = random.int(original.length)) => original.with(at, original[at] ^ (1 << random.int(8)));
  for (const edit of [...edits, ...Array(campaign(25, 1000)).fill(flip)]) {
    writeFileSync(copy, edit());
    expect(await faults(copy)).not.toEqual([]);
  }
  writeFileSync(copy, original.toString("latin1").replace("\0echo b > b\0", "\0echo c > b\0"), "latin1");
  expect(await faults(copy)).toEqual([
    { file: expect.stringMatching(/copy\.tar:runs\/\S+\/prompt\.md$/), problem: "was changed after sealing" },
  ]);
  expect(await faults(file)).toEqual([]);
});

test("an archive with a link, or a path that leads out, is refused and writes nothing there", async () => {
  const dir = scratch();
  writeFiles(dir, { planted: "x" });
  symlinkSync(dir, join(dir, "link"));
  execFileSync("tar", ["-cf", "link.tar", "link", "link/planted"], { cwd: dir });
  execFileSync("tar", ["-cPf", "out.tar", join(dir, "planted"), `../${dir.split("/").at(-1)}/planted`], { cwd: dir });
  rmSync(join(dir, "planted"));
  for (const [name, problem] of [
    ["link.tar", /not a plain file/],
    ["out.tar", /not a path inside/],
  ]) {
    expect((await verifyArchive({ stateDir: dir, env: {} }, join(dir, name))).faults[0].problem).toMatch(problem);
  }
  expect(existsSync(join(dir, "planted"))).toBe(false);
});

test("export neither replaces another file nor writes what does not verify", async () => {
  const project = await ranProject();
  expect((await project.aw("export", "-o", "README.md")).exitCode).toBe(2);
  appendFileSync(join(project.runOf("a").dir, "prompt.md"), "!");
  expect((await project.aw("export", "-o", "out.tar")).exitCode).toBe(1);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("a board's receipt binds its plan, attempts and approvals, and running again hides no edit", async () => {
  const project = await ranProject([{ id: "a" }, { id: "ask", gate: "Right?" }]);
  await project.aw("approve", "ask");
  const [ledger, receipt] = ["ledger.jsonl", "receipt.json"].map((name) => join(project.boardDir, name));
  const tasks = join(
    project.boardDir,
    "tasks",
    readdirSync(join(project.boardDir, "tasks")).find((name) => name.endsWith(".jsonl")),
  );
  expect(JSON.parse(Buffer.from(JSON.parse(readFileSync(receipt)).payload, "base64")).predicate).toMatchObject({
    attempts: [{ run: project.runOf("a").id }],
    approvals: [{ task: "ask", run: null }],
    landings: [{ commit: project.result.tip }],
  });

  const approval = (text) => text.match(/.*"type":"approved".*\n/)[0];
  for (const [file, edit] of [
    [tasks, (text) => text.replace("Right?", "Wrong?")],
    [ledger, (text) => text + approval(text)],
    [receipt, () => ""],
    [ledger, (text) => text.replace(approval(text), "")],
  ]) {
    const original = readFileSync(file, "utf8");
    rmSync(file);
    writeFileSync(file, edit(original));
    expect((await project.json("verify")).faults).toMatchObject([{ file }]);
    writeFileSync(file, original);
  }
  writeFileSync(ledger, readFileSync(ledger, "utf8").replace('"task":"ask","by":"', '"task":"ask","by":"not '));
  await project.run();
  expect((await project.json("verify")).faults).toMatchObject([{ file: ledger }]);
});

test("a commit on the branch with no record is named, and so is a run that stands in for another", async () => {
  const project = await ranProject([{ id: "a" }, { id: "b" }]);
  project.git("checkout", "--quiet", "aw/plan");
  const strays = [project.commit({ x: "1" }), project.commit({ x: "2" })];
  const { stdout, exitCode } = await project.aw("verify", "plan");
  expect([exitCode, stdout.match(/(?<=has commit )\w+(?=, of which the board has no record)/g)]).toEqual([1, strays]);

  const [a, b] = [project.runOf("a"), project.runOf("b")];
  rmSync(a.dir, { recursive: true });
  cpSync(b.dir, a.dir, { recursive: true });
  expect((await project.json("verify", a.id)).faults).toMatchObject([{ problem: `belongs to the run ${b.id}` }]);
});

test("a report has the tasks, diffstat, checks, retries and receipts, and their text stays text", async () => {
  const id = "x` | <img src=y> @all [z](u) \u001b[31m";
  const project = await ranProject([
    { id, run: 'seq 3 > "a|b"; test "$AW_ATTEMPT" = 2', retries: 1, checks: ["true"] },
    { id: "bare" },
  ]);
  const { stdout } = await project.aw("report");
  const row = stdout
    .split("\n")
    .find((line) => line.includes("img"))
    .split(" | ");
  expect(row.slice(0, 2)).toEqual([expect.stringMatching(/^\| <code>[\w &#;]+<\/code>$/), "completed"]);
  expect(stdout).toMatch(
    /\| 1 passed \| 1 \|.*\*\*unchecked\*\*.*\| `true` \| 1 \| 0 \|.*2 files changed, \+4 −0.*`SUBAGENT_FAILED` \| `[0-9a-f]{64}`/s,
  );
  expect(stdout).not.toContain("\u001b");

  appendFileSync(join(project.runOf("bare").dir, "output.log"), "!");
  expect(await project.aw("report")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("**Not verified: 1 fault.**"),
  });
  expect(await project.aw("report", "-o", join(project.side, "report.md"))).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("output.log"),
  });
});

test("blame leads from a line to its task, prompt and receipt, and is wary of a commit that was rewritten", async () => {
  const project = await ranProject([{ id: "a", run: "echo two | tee -a README.md new" }]);
  const { commit } = project.result.task("a");
  const { id: run, dir } = project.runOf("a");
  expect(await project.aw("blame", "new")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--board") });
  expect(await project.json("blame", "README.md", "--board", "plan", "-L", "2")).toMatchObject({
    lines: [{ from: 2, to: 2, commit }],
    origins: {
      [commit]: {
        task: "a",
        run,
        landed: true,
        asked: "echo two | tee -a README.md new",
        receipt: join(dir, "receipt.json"),
        faults: [],
      },
    },
  });

  project.commit({ other: "" });
  project.git("cherry-pick", commit);
  appendFileSync(join(project.dir, "README.md"), "three\n");
  expect((await project.aw("blame", "README.md")).stdout).toMatch(
    /^1 .* no run\n2 .* a\n3 .* not committed\n.*only its message names the run/s,
  );
});

test("export replaces its own archive, and no other tar", async () => {
  const { project, file } = await exported();
  expect((await project.aw("export", "-o", file)).exitCode).toBe(0);
  for (const first of ["prompt.md", "receipt.json"]) {
    execFileSync("tar", ["-cf", file, first, "output.log"], { cwd: project.runOf("a").dir });
    const before = readFileSync(file);
    expect((await project.aw("export", "-o", file)).exitCode).toBe(2);
    expect(readFileSync(file).equals(before)).toBe(true);
  }
});

test("a recheck whose landing was undone is still exported and verified", async () => {
  const project = await ranProject([{ id: "a" }], { checks: ["true"] });
  const runs = join(project.home, "runs");
  await project.run({ checks: ["true", "echo more"], tasks: [{ id: "a", run: "echo a > a" }] });
  const recheck = readdirSync(runs).find((id) => id !== project.runOf("a").id);
  await project.aw("retry", "a");
  const file = join(project.side, "evidence.tar");
  await project.aw("export", "-o", file);
  expect(execFileSync("tar", ["-tf", file], { encoding: "utf8" })).toContain(`runs/${recheck}/receipt.json`);
  expect((await project.aw("verify", file)).exitCode).toBe(0);
  rmSync(join(runs, recheck), { recursive: true });
  expect((await project.json("verify")).faults).toMatchObject([{ file: join(runs, recheck, "receipt.json") }]);
});

test("a report counts tasks as the summary does, and a redo that a person asked for is no retry", async () => {
  const project = await ranProject([{ id: "a" }, { id: "each", for_each: ["x", "y", "z"], run: "touch $AW_ITEM" }]);
  expect((await project.aw("retry", "a")).stdout).toContain("(4 completed)");
  expect((await project.aw("report")).stdout).toContain("4 of 4 tasks completed");
  expect((await project.json("report")).task("a")).toMatchObject({ runs: { length: 2 }, retries: 0 });
});

test("blame knows a commit that landed before the board was started afresh", async () => {
  const project = await ranProject();
  await project.aw("merge");
  await project.run({ tasks: [{ id: "b", run: "touch b" }] }, "--fresh");
  expect(Object.values((await project.json("blame", "a")).origins)).toMatchObject([{ task: "a", landed: true }]);
});

test("an archive holds a log of several mebibytes, and the files after it, byte for byte", async () => {
  const project = await ranProject([{ id: "a", run: "seq 500000 | tee a" }, { id: "b" }]);
  const file = join(project.side, "large.tar");
  await project.aw("export", "plan", "-o", file);
  const log = `runs/${project.runOf("a").id}/output.log`;
  const packed = execFileSync("tar", ["-xOf", file, log], { maxBuffer: 2 ** 23 });
  expect([packed.length, packed.equals(readFileSync(join(project.home, log)))]).toEqual([3_388_895, true]);
  expect((await project.aw("verify", file)).stdout).toContain("Verified: 2 receipts and 2 commits");
});
