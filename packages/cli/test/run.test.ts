import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, makeProject, note, runFile, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";

test("a diamond lands one commit a task, each on top of its dependencies", async () => {
  const project = makeProject();
  const result = await project.run({
    checks: ["test -f README.md"],
    tasks: [
      { id: "join", run: "cat left right > joined", depends_on: ["left", "right"] },
      { id: "left", run: "cat root > left", depends_on: ["root"] },
      { id: "right", run: ["cp", "root", "right"], depends_on: ["root"] },
      { id: "root", run: "echo r > root" },
    ],
  });

  expect(result).toMatchObject({ exitCode: 0, board: "plan", state: "done", branch: "aw/plan" });
  expect(result.tasks.map(({ id }) => id)).toEqual(["join", "left", "right", "root"]);
  expect(result.task("join")).toMatchObject({ status: "completed", worker_failed: false, checked: true });
  expect(project.landed("joined")).toBe("r\nr");
  expect(project.commits()).toEqual(["root", expect.any(String), expect.any(String), "join"]);
  const [run] = result.task("join").runs;
  expect(project.git("log", "-1", "--format=%B", "aw/plan")).toContain(`Aw-Run: ${run.id}`);
  const files = ["contract.json", "prompt.md", "output.log", "patch.diff", "events.jsonl", "receipt.json"];
  expect(readdirSync(run.dir)).toEqual(expect.arrayContaining(files));
  expect(await project.json("verify", "plan")).toMatchObject({ exitCode: 0, ok: true, commits: 4 });
});

test("independent tasks run at once, and never more than the concurrency", async () => {
  const project = makeProject();
  const tasks = [1, 2, 3, 4, 5].map((id) => ({ id, run: `${note("+")}; ${note()}; ${waitFor("go")}; ${note("-")}` }));
  const running = project.run({ concurrency: 5, tasks }, "--concurrency", "3");
  await Promise.all(["1", "2", "3"].map(project.traced));
  project.release("go");

  expect((await running).state).toBe("done");
  let [live, most] = [0, 0];
  for (const mark of project.trace()) {
    live += { "+": 1, "-": -1 }[mark] ?? 0;
    most = Math.max(most, live);
  }
  expect(most).toBe(3);
  const [repository] = readdirSync(join(project.home, "boards"));
  expect(readdirSync(join(project.home, "boards", repository, "plan/worktrees"))).toHaveLength(3);
});

test("the task at the head of the longest chain starts first", async () => {
  const project = makeProject();
  const task = (id, ...depends_on) => ({ id, run: note(), depends_on });
  await project.run({ concurrency: 1, tasks: [task("lone"), task("a"), task("b", "a"), task("c", "b")] });
  expect(project.trace()).toEqual(["a", "b", "lone", "c"]);
});

test("a failed task blocks its dependents, keeps its files under a ref, and everything else carries on", async () => {
  const project = makeProject();
  const plan = project.plan({
    tasks: [
      { id: "bad", run: "echo half > half; echo boom >&2; exit 7" },
      { id: "after", run: "touch after", depends_on: ["bad"] },
      { id: "other", run: "touch other" },
    ],
  });
  const { exitCode, stdout } = await project.aw("run", plan);

  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/failed +bad +SUBAGENT_FAILED: The command exited with 7/);
  expect(stdout).toMatch(/blocked +after +waits for bad/);
  expect(stdout).toMatch(/landed +other +\w{7} \(unchecked\)/);
  expect(stdout).toContain("aw logs bad");
  expect(project.files()).toEqual(["README.md", "other"]);
  const bad = (await project.status()).task("bad");
  expect(bad).toMatchObject({ status: "verifying", worker_failed: true });
  expect(project.git("show", `refs/aw/runs/${bad.runs[0].id}:half`)).toBe("half");
  expect((await project.aw("logs", "bad")).stdout).toContain("boom");
  expect((await project.aw("diff", "bad")).stdout).toContain("+half");
});

test("a retry starts clean and is told the failing output", async () => {
  const project = makeProject();
  project.agent("coder", `cat > "$SIGNALS/prompt-$AW_ATTEMPT"; ls > "$SIGNALS/ls-$AW_ATTEMPT"; echo $AW_ATTEMPT > n`);
  const result = await project.run({
    tasks: [{ id: "t", agent: "coder", prompt: "Count.", checks: ['echo "n was $(cat n)"; grep -q 2 n'] }],
  });

  expect(errorCodes(result.task("t"))).toEqual(["CHECK_FAILED", null]);
  expect(project.signal("prompt-1")).toMatch(/^Count\./);
  expect(project.signal("prompt-1")).not.toContain("n was 1");
  expect(project.signal("prompt-2")).toContain("n was 1");
  expect(project.signal("ls-2")).toBe("README.md\n");
  const [first, second] = result.task("t").runs;
  expect(JSON.parse(runFile(second, "contract.json"))).toMatchObject({ retry_of: first.id, attempt: 2 });
});

test("a command's retry gets the failing output in its environment, and retries run out", async () => {
  const project = makeProject();
  const run = 'printf %s "$AW_FEEDBACK" > "$SIGNALS/told-$AW_ATTEMPT"; echo "failure $AW_ATTEMPT"; false';
  const result = await project.run({ tasks: [{ id: "t", run, retries: 2 }] });
  expect(result.task("t").runs).toHaveLength(3);
  expect(project.signal("told-1")).toBe("");
  expect(project.signal("told-3")).toContain("failure 2");
});

test("an agent is told its dependencies' answers, capped", async () => {
  const project = makeProject();
  project.agent("talker", "echo 'the answer is 42'; yes filler | head -n 100000");
  project.agent("listener", 'cat > "$SIGNALS/prompt"');
  await project.run({
    defaults: { changes: "none", verify: "auto" },
    tasks: [
      { id: "ask", agent: "talker", prompt: "Ask." },
      { id: "use", agent: "listener", prompt: "Use it.", depends_on: ["ask"] },
    ],
  });
  expect(project.signal("prompt")).toContain("the answer is 42");
  expect(project.signal("prompt").length).toBeLessThan(6000);
});

test.each([
  ["work", { run: "sleep 600" }, "SUBAGENT_TIMEOUT"],
  ["a check", { run: "true", checks: ["sleep 600"] }, "CHECK_FAILED"],
])("%s that runs past the timeout fails", async (_, task, code) => {
  const result = await makeProject().run({ tasks: [{ id: "t", timeout: "500ms", ...task }] });
  expect(errorCodes(result.task("t"))).toEqual([code]);
  expect(result.task("t").error.message).toContain("timeout");
});

test("a task that changes nothing makes no commit, and a commit with no checks says so", async () => {
  const project = makeProject();
  const result = await project.run({
    tasks: [
      { id: "idle", run: "true" },
      { id: "bare", run: "touch x" },
    ],
  });
  expect(project.commits()).toEqual(["bare"]);
  expect(result.task("idle")).toMatchObject({ status: "completed", commit: null });
  expect(project.git("log", "-1", "--format=%B", "aw/plan")).toContain("Aw-Checks: unchecked");
  expect((await project.aw("verify")).stdout).toMatch(/Unchecked.*bare/);
});

test("checks bind whatever the verify policy is", async () => {
  const result = await makeProject().run({ checks: ["false"], tasks: [{ id: "t", run: "touch x", verify: "auto" }] });
  expect(errorCodes(result.task("t"))).toEqual(["CHECK_FAILED"]);
});

test("values reach a task through its environment, which is otherwise allowlisted", async () => {
  const project = makeProject(undefined, { env: { SECRET_TOKEN: "s3cr3t-value", PASSED: "through" } });
  const id = "a b'; $(touch pwned) \u001b[31m/../é";
  const { exitCode, all } = await project.aw(
    "run",
    project.plan({ env: { SET: "$HOME `x`" }, tasks: [{ id, env: ["PASSED"], run: 'env > "$SIGNALS/env"; touch x' }] }),
  );
  expect(exitCode).toBe(0);
  expect(all).not.toContain("\u001b");
  for (const line of [`AW_TASK_ID=${id}`, "AW_ATTEMPT=1", "SET=$HOME `x`", "PASSED=through"]) {
    expect(project.signal("env").split("\n")).toContain(line);
  }
  expect(project.signal("env")).not.toContain("s3cr3t-value");
  expect(project.files()).toEqual(["README.md", "x"]);
  const contract = runFile((await project.status()).tasks[0].runs[0], "contract.json");
  expect(contract).toContain('"PASSED"');
  expect(contract).not.toContain("through");
});

test("checks can be named in the plan, the configuration or on the command line", async () => {
  const project = makeProject();
  project.configure(`[checks]\nconfigured = ${JSON.stringify(note("two"))}`);
  const plan = { named_checks: { planned: note("one") }, checks: ["planned", "configured", "typed"] };
  await project.run({ ...plan, tasks: [{ id: "t", run: "true" }] }, "--named-check", `typed=${note("three")}`);
  expect(project.trace()).toEqual(["one", "two", "three"]);
});

test("-p is a plan of one task, and the same prompt continues it", async () => {
  const project = makeProject();
  project.agent("coder", "grep -q 'date parser' && echo fixed >> parser");
  const args = ["run", "-p", "Fix the date parser", "--agent", "coder", "--check", "test -s parser"];
  const first = await project.json(...args);
  expect(first).toMatchObject({ exitCode: 0, branch: expect.stringMatching(/^aw\/fix-the-date-parser-\w{6}$/) });
  expect(project.git("show", `${first.branch}:parser`)).toBe("fixed");
  expect((await project.json(...args)).tasks[0].runs).toHaveLength(1);
});

test("--dry-run says what would run, and writes nothing", async () => {
  const project = makeProject();
  const tasks = [
    { id: "a", run: note() },
    { id: "b", run: note(), depends_on: ["a"] },
  ];
  expect((await project.run({ tasks }, "--dry-run")).tasks.map(({ action }) => action)).toEqual(["run", "run"]);
  expect(existsSync(project.home)).toBe(false);
  expect(project.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");

  await project.run({ tasks });
  const edited = await project.run({ tasks: [tasks[0], { ...tasks[1], run: "true" }] }, "--dry-run");
  expect(edited.tasks).toMatchObject([{ action: "keep" }, { action: "redo", reason: "its command changed" }]);
  expect(project.trace()).toEqual(["a", "b"]);
});

test("the work outlives a reader that goes away", async () => {
  const project = makeProject();
  const child = project.start(
    ["run", project.plan({ tasks: [{ id: "t", run: `${note()}; ${waitFor("go")}; touch x` }] })],
    { all: false, buffer: false },
  );
  await project.traced("t");
  child.stdout.destroy();
  project.release("go");
  expect((await child).exitCode).toBe(0);
  expect(project.commits()).toEqual(["t"]);
});
