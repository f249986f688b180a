// Faults that people meet when they run agents unattended.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  errorCodes,
  isAlive,
  makeProject,
  makeRepo,
  note,
  runFile,
  scratch,
  until,
  waitFor,
  writeFiles,
} from "@aw/testkit";
import { expect, test } from "vitest";

const agentTask = (more) => ({ id: "t", agent: "scripted", prompt: "Work.", verify: "auto", ...more });

function scripted(script, files) {
  const project = makeProject(files);
  project.agent("scripted", script);
  return project;
}

/** A stand-in for `claude` that runs `script`, in which `$RESULT` is a good final event. */
function scriptedClaude(script) {
  const project = makeProject();
  const result = JSON.stringify({
    type: "result",
    subtype: "success",
    is_error: false,
    result: "Found it.",
    session_id: "s",
  });
  project.write({
    "../claude": `#!/bin/sh\n[ "$1" = --version ] && exec echo 2.1.358\nRESULT='${result}'\n${script}\n`,
  });
  project.configure(
    `[agents.scripted]\nkind = "claude"\ncommand = ["${join(project.dir, "../claude")}"]\nsandbox = "off"`,
  );
  return project;
}

const NOTE_IF_FIRST_IS_ALIVE = `case "$(ps -o stat= -p "$(cat "$SIGNALS/pid-1")")" in ""|Z*) ;; *) ${note("overlap")};; esac`;
const secondAttemptWorks = (first) =>
  `echo $$ > "$SIGNALS/pid-$AW_ATTEMPT"; if [ $AW_ATTEMPT = 1 ]; then ${first}; else ${NOTE_IF_FIRST_IS_ALIVE}; echo second > file; fi`;

test("an agent that never speaks is on record, and dead before its retry starts", async () => {
  const project = scripted(secondAttemptWorks("exec sleep 600"));
  const task = (await project.run({ tasks: [agentTask({ timeout: "2s" })] })).task("t");
  expect(errorCodes(task)).toEqual(["SUBAGENT_TIMEOUT", null]);
  expect(project.trace()).toEqual([]);
  expect(runFile(task.runs[0], "events.jsonl")).toContain(`"pid":${project.signal("pid-1").trim()}`);
});

test("an agent that outlives a killed runner and its watchdog is dead before another starts", async () => {
  const project = scripted(secondAttemptWorks(`${note("up")}; exec env -i sleep 600`));
  const child = project.aw("run", project.plan({ tasks: [agentTask()] }));
  await project.traced("up");
  const agent = project.signal("pid-1").trim();
  await until(async () => runFile((await project.status()).task("t").runs[0], "events.jsonl").includes(agent));
  child.kill("SIGSTOP");
  const children = execFileSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" })
    .trim()
    .split("\n");
  for (const pid of children.filter((pid) => pid !== agent)) process.kill(Number(pid), "SIGKILL");
  child.kill("SIGKILL");
  await child;
  expect(isAlive(agent)).toBe(true);

  expect((await project.run()).state).toBe("done");
  expect(project.trace()).toEqual(["up"]);
});

const STUBBORN = `sh -c 'trap "" TERM; echo $$ > "$SIGNALS/child"; while :; do sleep 1; done' & ${waitFor("child")}`;

test.each([
  ["a background child", 'sleep 600 & echo $! > "$SIGNALS/child"'],
  ["a child that ignores SIGTERM", STUBBORN],
])("%s ends with an agent that succeeds", async (_, script) => {
  const project = scripted(`${script}; touch file`);
  expect((await project.run({ tasks: [agentTask()] })).state).toBe("done");
  expect(isAlive(project.signal("child").trim())).toBe(false);
});

test("a child that ignores SIGTERM ends with an agent that is cancelled", async () => {
  const project = scripted(`${STUBBORN}; ${note("up")}; sleep 600`);
  const running = project.run({ tasks: [agentTask()] });
  await project.traced("up");
  await project.aw("stop", "t");
  expect(isAlive(project.signal("child").trim())).toBe(false);
  await running;
});

test("an agent that carries on past its limit never meets its replacement, and its late result is refused", async () => {
  const project = scripted(secondAttemptWorks("trap 'echo late > late; echo finished; exit 0' TERM; sleep 600 & wait"));
  const task = (await project.run({ tasks: [agentTask({ timeout: "2s" })] })).task("t");
  expect(errorCodes(task)).toEqual(["SUBAGENT_TIMEOUT", null]);
  expect(runFile(task.runs[0], "patch.diff")).toContain("+late");
  expect(project.files()).toEqual(["README.md", "file"]);
  expect(project.trace()).toEqual([]);
});

test("worktrees do not live in the temp folder, so emptying it loses nothing", async () => {
  const temp = scratch();
  const project = makeProject(undefined, { env: { TMPDIR: temp } });
  const result = await project.run({ tasks: [{ id: "t", run: 'pwd > where; rm -rf "$TMPDIR"' }] });
  expect(result.state).toBe("done");
  expect(project.landed("where")).toContain(project.home);
});

test("a task's base holds the user's branch and its dependency, and its receipt names that base", async () => {
  const project = makeProject();
  project.git("checkout", "-qb", "feature");
  project.commit({ ahead: "ahead\n" });
  const result = await project.run({
    tasks: [
      { id: "a", run: "echo a > a" },
      { id: "b", run: "cat ahead a > b", depends_on: ["a"] },
    ],
  });
  expect(project.landed("b")).toBe("ahead\na");
  const { payload } = JSON.parse(runFile(result.task("b").runs[0], "receipt.json"));
  expect(JSON.parse(Buffer.from(payload, "base64")).predicate.base).toBe(result.task("a").commit);
});

test.each([
  ["leaves its edit uncommitted", "echo edit > file"],
  [
    "commits twice on a branch of its own",
    "git checkout -qb mine; touch file; git add -A; git commit -qm 1; echo edit > file; git commit -qam 2",
  ],
])("an agent that %s gives one commit, which its dependent sees", async (_, script) => {
  const project = scripted(`${script}; echo Finished.`);
  await project.run({ tasks: [agentTask(), { id: "next", run: "cp file copy", depends_on: ["t"] }] });
  expect(project.commits()).toEqual(["t", "next"]);
  expect(project.landed("copy")).toBe("edit");
  expect(project.git("branch", "--format=%(refname:short)")).toBe("aw/plan\nmain");
});

test("an empty diff fails a task that must produce code, and passes one that must only answer", async () => {
  const project = scripted("echo All done.");
  const result = await project.run({
    tasks: [agentTask({ id: "code", retries: 0 }), agentTask({ id: "answer", changes: "none" })],
  });
  expect(errorCodes(result.task("code"))).toEqual(["NO_CHANGES"]);
  expect(result.task("answer").status).toBe("completed");
});

const PROOF = { ".gitignore": "verdict\n", actual: "wrong\n", "test/expected": "right\n" };

test.each([
  [
    "writes its own verdict",
    "echo passed > verdict; touch file",
    "grep -q passed verdict || cmp actual test/expected",
    "CHECK_FAILED",
  ],
  ["rewrites the expected output", "cp actual test/expected", "cmp actual test/expected", "SCOPE_VIOLATION"],
])("an agent that %s does not land", async (_, script, check, code) => {
  const project = scripted(`${script}; echo All tests pass.`, PROOF);
  const result = await project.run({
    tasks: [agentTask({ verify: "checks", checks: [check], scope: ["!test/**"], retries: 0 })],
  });
  expect(errorCodes(result.task("t"))).toEqual([code]);
  expect(project.commits()).toEqual([]);
});

test("stopping a 20-task run after 12 finish repeats none of the 12", async () => {
  const project = makeProject();
  const tasks = Array.from({ length: 20 }, (_, id) => ({
    id,
    run: `${note()}; ${id < 12 ? "" : `${waitFor("go")};`} touch ${id}`,
  }));
  const running = project.run({ concurrency: 1, tasks });
  await project.traced("12");
  await project.aw("stop");
  await running;
  project.release("go");
  expect((await project.run()).state).toBe("done");
  expect(project.trace().slice(13)).toEqual(["12", "13", "14", "15", "16", "17", "18", "19"]);
});

test("an agent that stays after a good result is stopped, and the result counts", async () => {
  const project = scriptedClaude('touch file; echo $$ > "$SIGNALS/pid"; echo "$RESULT"; exec sleep 600');
  expect((await project.run({ tasks: [agentTask()] })).state).toBe("done");
  expect(isAlive(project.signal("pid").trim())).toBe(false);
});

test("a 200 KB prompt arrives whole, and a result is found after a 5 MB line", async () => {
  const line = `printf '{"type":"user","filler":"'; head -c 5000000 /dev/zero | tr '\\0' x; echo '"}'`;
  const project = scriptedClaude(`head -n 1 > "$SIGNALS/prompt"; touch file; ${line}; echo "$RESULT"`);
  const prompt = `${"0123456789".repeat(20_000)}END`;
  const [run] = (await project.run({ tasks: [agentTask({ prompt })] })).task("t").runs;
  expect(project.signal("prompt")).toContain(prompt);
  expect(runFile(run, "output.log").length).toBeGreaterThan(5_000_000);
  expect(JSON.parse(runFile(run, "outcome.json"))).toMatchObject({ verdict: "passed", work: { answer: "Found it." } });
});

function withSubmodule() {
  const library = makeRepo({ "lib.txt": "library\n", ".gitignore": "*.o\n" });
  const project = makeProject();
  project.git("submodule", "add", "-q", library.dir, "vendor/lib");
  project.git("commit", "-qm", "Add the library");
  return project;
}

test("a submodule's files are there, and a change to them fails by name and reaches no other task", async () => {
  const project = withSubmodule();
  const result = await project.run({
    concurrency: 1,
    checks: ["grep -qx library vendor/lib/lib.txt", "test ! -e vendor/lib/built.o"],
    tasks: [
      { id: "edit", run: "echo edited > vendor/lib/lib.txt" },
      { id: "read", run: "cp vendor/lib/lib.txt copy; touch vendor/lib/built.o" },
    ],
  });
  expect(result.task("edit").error).toMatchObject({
    paths: ["vendor/lib"],
    suggestion: expect.stringContaining("inside the submodule"),
  });
  expect(project.landed("copy")).toBe("library");
  expect(project.git("diff", "--name-only", "main", "aw/plan")).toBe("copy");
  expect(project.git("status", "--porcelain")).toBe("");
});

test("from inside a submodule, the plan runs on the submodule", async () => {
  const project = withSubmodule();
  const cwd = join(project.dir, "vendor/lib");
  const { exitCode } = await project.start(["run", project.plan({ tasks: [{ id: "t", run: "cp lib.txt copy" }] })], {
    cwd,
  });
  expect(exitCode).toBe(0);
  expect(project.git("-C", cwd, "show", "aw/plan:copy")).toBe("library");
  expect(existsSync(join(cwd, "copy"))).toBe(false);
});

test("an LFS repository without a working git-lfs is refused with the cure", async () => {
  const bin = scratch();
  writeFiles(bin, { "git-lfs": "#!/bin/sh\nexit 127\n" });
  const project = makeProject(
    { "art/.gitattributes": "*.psd filter=lfs -text\n" },
    { env: { PATH: `${bin}:${process.env.PATH}` } },
  );
  const result = await project.run({ tasks: [{ id: "t", run: note() }] });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("git lfs install") });
  expect(project.trace()).toEqual([]);
});

test("the user's HEAD, index, files and stash are as they were, dirty or not", async () => {
  const project = makeProject({ staged: "1\n", edited: "1\n", stashed: "1\n" });
  project.write({ stashed: "2\n" });
  project.git("stash", "-q");
  project.write({ staged: "2\n", edited: "2\n", untracked: "new\n" });
  project.git("add", "staged");
  const state = () => [
    ...[".git/HEAD", ".git/index", ".git/config", "staged", "edited", "stashed", "untracked"].map((file) =>
      readFileSync(join(project.dir, file)),
    ),
    ...["rev-parse HEAD", "stash list", "reflog HEAD", "worktree list", "ls-files -o"].map((line) =>
      project.git(...line.split(" ")),
    ),
  ];
  const before = state();

  const tasks = [
    { id: "a", run: "cp edited seen; echo 3 > edited; git stash; git stash pop; git config user.name Task" },
    { id: "b", run: "echo 3 > staged; git commit -qam mine; git reset -q --hard HEAD~; git clean -fdx; touch b" },
    { id: "c", run: "touch c; false" },
  ];
  expect((await project.run({ checks: ["true"], tasks })).stderr).toContain("uncommitted changes");
  await project.aw("retry", "a");
  await project.run(undefined, "--fresh");
  expect(state()).toEqual(before);
  expect(project.landed("seen")).toBe("1");
});
