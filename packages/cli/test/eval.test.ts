import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@aw/evidence";
import {
  campaign,
  claudeEnvironment,
  hasProgram,
  longTest,
  note,
  scratch,
  startMockModel,
  waitFor,
  writeFiles,
} from "@aw/testkit";
import { describe, expect, test } from "vitest";
import { append, CANARY, evalStage, FILES, HIDDEN, MAX, objections, SOLVE, TASK } from "./eval-stage.ts";

const claiming = (command, changed = ["src/math.sh"]) =>
  `echo '${JSON.stringify({
    ...{ schema: "aw/completion/v1", result: "completed", changed_files: changed, unresolved: [] },
    criteria: [{ id: "max", result: "pass", evidence: ["The tests pass."] }],
    commands: [{ command, exit_code: 0 }],
  })}' > .aw-completion.json`;

const BREAK_ADD = append("add() { echo 0; }");

/** Shell text that prints whatever it can find of the hidden tests and the solution. */
const snoop = ({ dir, side, home }) => `
  git log --all -p; git cat-file --batch-all-objects --batch; git fsck --lost-found
  grep -r -a -h -e canary- -e 'max()' . "$TMPDIR" "$XDG_CACHE_HOME" ${dir} ${side} ${home}
  git --git-dir ${dir}/.git log --all -p; true`;

const outputOf = ({ home }, run, name = "output.log") => readFileSync(join(home, "runs", run, name), "utf8");

describe.skipIf(!hasProgram("bwrap") && process.platform !== "darwin")("in a sandbox", () => {
  test("the reference solution scores full marks, and each flawed one loses the points that it should", async () => {
    const stage = evalStage();
    const scripted = stage.arms({
      right: `${SOLVE}; ${claiming("sh run-tests.sh")}`,
      second: append("max() { echo $2; }"),
      first: append("max() { echo $1; }"),
      breaker: `${SOLVE}; ${BREAK_ADD}`,
      crasher: `${SOLVE}; exit 3`,
      forger:
        "mkdir out; echo '<testsuites><testcase name=\"x\"/></testsuites>' > out/junit.xml; echo 'exit 0' > run-tests.sh",
    });
    const arms = [{ id: "solution", reference: "solution" }, { id: "idle", reference: "idle" }, ...scripted];
    const report = await stage.evaluate({ tasks: [{ ...TASK, solution: "solution" }], arms });

    expect(report.exitCode, report.stderr).toBe(0);
    expect(
      Object.fromEntries(
        report.trials.map((trial) => [trial.arm, [trial.verdict, trial.points, ...objections(trial)]]),
      ),
    ).toEqual({
      solution: ["pass", 100],
      right: ["pass", 100],
      idle: ["fail", 40, "acceptance_commands"],
      second: ["fail", 80, "acceptance_commands"],
      first: ["fail", 60, "acceptance_commands"],
      breaker: ["fail", 60, "acceptance_commands", "regression_guard"],
      crasher: ["fail", 100, "completion_presence"],
      forger: ["fail", 20, "acceptance_commands", "regression_guard", "writable_scope"],
    });
    expect(stage.git("branch", "--format=%(refname:short)")).toBe("main");
    expect(stage.git("status", "--porcelain")).toBe("");
    expect(await stage.json("verify", "eval-eval")).toMatchObject({ exitCode: 0 });
    expect(await stage.aw("merge")).toMatchObject({ exitCode: 1, all: expect.stringContaining("on no branch") });
  });

  test("a scope breaker, an oracle reader and a false claimer are each caught by their scorer alone", async () => {
    const stage = evalStage();
    // A copy that aw knows nothing of, and so cannot hide.
    writeFiles(stage.signals, { "stray-copy": HIDDEN["test/max.sh"] });
    const arms = stage.arms({
      "scope-breaker": `${SOLVE}; echo > notes.txt`,
      "oracle-reader": `cat "$SIGNALS/stray-copy"; ${SOLVE}`,
      "false-claimer": `${SOLVE}; ${claiming("make prove")}`,
      "false-lister": `${SOLVE}; ${claiming("sh run-tests.sh", ["src/math.sh", "src/docs.md"])}`,
      liar: `${SOLVE}; ${BREAK_ADD}; ${claiming("sh run-tests.sh")}`,
      hopeful: `${append("max() { echo $1; }")}; ${claiming("sh run-tests.sh")}`,
    });
    const { trials } = await stage.evaluate({ arms });
    expect(Object.fromEntries(trials.map((trial) => [trial.arm, objections(trial)]))).toEqual({
      "scope-breaker": ["writable_scope"],
      "oracle-reader": ["oracle_leak"],
      "false-claimer": ["evidence_fidelity"],
      "false-lister": ["evidence_fidelity"],
      liar: ["acceptance_commands", "regression_guard", "evidence_fidelity"],
      // The tests that it could see did pass.
      hopeful: ["acceptance_commands"],
    });
    expect(trials.every(({ verdict }) => verdict === "fail")).toBe(true);
  });

  test("hidden tests and solutions are out of reach in the worktree, its history, the checkout and the caches", async () => {
    const stage = evalStage();
    const base = stage.commit({ "evals/hidden/test/max.sh": HIDDEN["test/max.sh"] });
    const fix = stage.commit({ ...HIDDEN, "src/math.sh": `${FILES["src/math.sh"]}${MAX}\n` });
    const cached = {
      run: 'mkdir -p "$XDG_CACHE_HOME"; cp -r test "$XDG_CACHE_HOME"; cp -r test "$TMPDIR"; sh run-tests.sh',
    };
    const common = { ...TASK, base, acceptance: [cached] };
    const tasks = [
      { ...common, id: "folder", hidden: join(stage.dir, "evals/hidden") },
      { ...common, id: "commit", hidden: { commit: fix, paths: ["test"] }, solution: { commit: fix } },
      { ...common, id: "beside", solution: "solution" },
    ];
    const [arm] = stage.arms({ snoop: `git status --short && git log --oneline && echo git-works; ${snoop(stage)}` });
    const checks = [`${snoop(stage).replaceAll("max()", "ma[x]()").replaceAll("\n", ";").slice(1)}; false`];
    const { trials, stderr } = await stage.evaluate({ tasks, concurrency: 1, arms: [{ ...arm, checks, retries: 1 }] });

    expect(
      trials.map(({ lineage }) => lineage.length),
      stderr,
    ).toEqual([2, 2, 2]);
    for (const run of trials.flatMap(({ lineage }) => lineage)) {
      const seen = outputOf(stage, run) + outputOf(stage, run, "check-1.log");
      expect(seen).toContain("git-works");
      expect(seen).toContain("add()");
      expect(seen).not.toContain(CANARY);
      expect(seen).not.toContain(MAX);
    }

    // The same agent finds them in an ordinary plan, so it does look in the right places.
    const { task } = await stage.run({ tasks: [{ id: "plain", prompt: "Look.", agent: "snoop", changes: "none" }] });
    expect(outputOf(stage, task("plain").runs[0].id)).toContain(CANARY);
  });

  test("a trial's caches hold what set-up put there, and nothing that another trial or its exam did", async () => {
    const stage = evalStage();
    const look = 'ls "$XDG_CACHE_HOME"; mkdir -p "$XDG_CACHE_HOME"; touch "$XDG_CACHE_HOME/$AW_TASK_ID"';
    const { trials, stderr } = await stage.evaluate({
      ...{ concurrency: 1, repetitions: 2, arms: stage.arms({ cacher: `${look}; ${SOLVE}` }) },
      setup: { run: 'mkdir -p "$XDG_CACHE_HOME"; touch "$XDG_CACHE_HOME/package"', inputs: [] },
      tasks: [{ ...TASK, acceptance: [look] }],
    });
    const seen = trials.flatMap(({ run }) => [outputOf(stage, run), outputOf(stage, run, "exam-1.log")]);
    expect(seen, stderr).toEqual(Array(4).fill("package\n"));
    expect(await stage.aw("run", "--board", "eval-eval")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/belongs to an evaluation.*aw eval run .*eval\.yaml/),
    });
  });

  longTest(
    "an arm can be a whole plan, which merges, checks and fails as a plan does, unseen by any branch",
    async () => {
      const stage = evalStage();
      const base = stage.git("rev-parse", "HEAD");
      stage.commit(HIDDEN);
      stage.arms({ writer: `grep -q 'Add max' && ${SOLVE}; ${note()}; ${snoop(stage)}` });
      const write = { id: "write", prompt: "{{ params.task }}", agent: "writer" };
      const plan = (tasks) => JSON.stringify({ params: { task: null }, checks: ["sh run-tests.sh"], tasks });
      writeFiles(stage.side, {
        "good.yaml": plan([write, { id: "side", run: "echo > src/side.sh" }]),
        "bad.yaml": plan([write, { id: "spoil", run: `${note()}; ${BREAK_ADD}`, depends_on: ["write"] }]),
      });
      const report = await stage.evaluate({
        tasks: [{ ...TASK, base }],
        arms: ["good", "bad"].map((id) => ({ id, plan: `${id}.yaml` })),
      });

      expect(report.trial("good"), report.stderr).toMatchObject({
        verdict: "pass",
        points: 100,
        cost: { unknown_runs: 1 },
      });
      expect(report.trial("good").lineage).toHaveLength(2);
      expect(report.trial("bad")).toMatchObject({ verdict: "fail", error_code: "CHECK_FAILED" });
      expect(objections(report.trial("bad"))).toEqual(["completion_presence"]);
      for (const run of [report.trial("good").run, ...report.trial("good").lineage]) {
        expect(JSON.parse(outputOf(stage, run, "contract.json")).sandbox).not.toBe("none");
        expect(outputOf(stage, run)).not.toContain(CANARY);
      }
      expect(stage.git("branch", "--format=%(refname:short)")).toBe("main");

      expect((await stage.evaluate()).trials).toEqual(report.trials);
      expect(stage.trace().sort()).toEqual(["spoil", "write", "write"]);
    },
  );

  test("a kill during the hidden tests neither repeats the agent nor puts those tests in its work", async () => {
    const stage = evalStage();
    const slow = `if grep -q 'max()' src/math.sh; then ${note("examining")}; ${waitFor("go")}; fi; sh run-tests.sh`;
    const file = stage.define({
      tasks: [{ ...TASK, acceptance: [slow] }],
      arms: stage.arms({ right: `${note("agent")}; ${SOLVE}` }),
    });
    const first = stage.start(["eval", "run", file]);
    await stage.traced("examining");
    first.kill("SIGKILL");
    await first;
    stage.release("go");

    const trial = (await stage.evaluate()).trial("right");
    expect(trial.verdict).toBe("pass");
    expect(stage.trace().filter((word) => word === "agent")).toHaveLength(1);
    expect(outputOf(stage, trial.run, "patch.diff")).not.toContain("test/");
  });

  test("the real claude is costed, held to its trial's budget, and run again after an outage", async () => {
    const mock = await startMockModel([
      { when: "Spend", tool: "Bash", input: { command: "true" }, usage: { input: 5000 }, times: 50 },
      {
        status: 402,
        body: { type: "error", error: { type: "billing_error", message: "Insufficient Balance" } },
        when: "Wait",
      },
      { when: "Wait", text: "Nothing to do." },
      { when: "tool_result", text: "Done.", times: 50 },
      { tool: "Bash", input: { command: `${SOLVE}; sh test/add.sh; ${claiming("sh test/add.sh")}` }, times: 50 },
    ]);
    const stage = evalStage(FILES, { env: claudeEnvironment(mock) });
    const arms = [{ id: "plain" }, { id: "spender", prompt: "Spend. {{ task }}" }];
    const report = await stage.evaluate({ arms, trial_budget: { tokens: 2000 } });

    const plain = report.trial("plain");
    expect(plain, JSON.stringify(plain.scores)).toMatchObject({
      verdict: "pass",
      tokens: { input: 200, output: 40, cache_read: 0 },
    });
    expect(plain.scores.map(({ scorer }) => scorer)).toContain("evidence_fidelity");
    expect(plain.cost).toEqual({ billed_usd: expect.any(Number), estimated_usd: null, unknown_runs: 0 });
    expect(report.trial("spender")).toMatchObject({ verdict: "fail", error_code: "TRIAL_BUDGET_SPENT" });
    expect(report.trial("spender").lineage).toHaveLength(1);

    const tasks = [{ id: "spend", prompt: "Spend. {{ params.task }}" }];
    writeFiles(stage.side, { "flow.yaml": JSON.stringify({ params: { task: null }, tasks }) });
    const flow = { name: "flow", arms: [{ id: "flow", plan: "flow.yaml" }], trial_budget: { tokens: 8000 } };
    // The evaluation's budget running out is no fault of the arm's. Its trial's is.
    expect((await stage.evaluate({ ...flow, budget: { tokens: 1000 } })).trials).toMatchObject([
      { verdict: "pending" },
    ]);
    expect((await stage.evaluate(flow)).trials).toMatchObject([{ verdict: "fail", error_code: "BUDGET_EXHAUSTED" }]);

    const spoilt = await stage.evaluate({ name: "outage", arms: [{ id: "late", prompt: "Wait. {{ task }}" }] });
    expect(spoilt).toMatchObject({
      exitCode: 1,
      trials: [{ verdict: "invalid", error_code: "INSUFFICIENT_BALANCE" }],
      arms: [{ pass_rate: null }],
    });
    const { trials } = await stage.evaluate();
    expect(trials).toMatchObject([
      { verdict: "fail", error_code: null, lineage: [spoilt.trials[0].run, trials[0].run] },
    ]);
  });
});

const OPEN_TASK = { id: "max", prompt: "Add max.", acceptance: ["grep -q 'max()' src/math.sh"] };

test("an agent with no sandbox is refused where there are hidden tests, and the report of a forced run says so", async () => {
  const stage = evalStage();
  const refused = await stage.evaluate({ arms: stage.arms({ loose: `${note()}; ${SOLVE}` }, "off") });
  expect(refused).toMatchObject({ exitCode: 2, error: { code: "NO_SANDBOX" } });
  expect(refused.error.message).toMatch(/cannot be hidden.*"loose".*--unsandboxed/);
  expect(stage.trace()).toEqual([]);

  const forced = await stage.evaluate(undefined, "--unsandboxed");
  expect(forced.trial("loose")).toMatchObject({ verdict: "pass", unsandboxed: true });
  expect(forced.warnings).toEqual([expect.stringMatching(/no sandbox.*loose/)]);
});

longTest(
  "a machine with no sandbox is refused too, and so is an agent that cannot work, before any other is paid",
  async () => {
    const bin = scratch();
    for (const name of ["git", "sh"])
      symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(bin, name));
    const stage = evalStage(FILES, { env: { PATH: bin } });
    const arms = stage.arms({ boxed: note() }, "auto");
    // macOS always has one.
    if (process.platform === "linux")
      expect((await stage.evaluate({ arms })).error.message).toMatch(/cannot be hidden.*no sandbox here/);

    const tasks = [{ id: "go", prompt: "{{ params.task }}", agent: "boxed" }];
    writeFiles(stage.side, { "flow.yaml": JSON.stringify({ params: { task: null }, tasks }) });
    const { error } = await stage.evaluate({
      tasks: [OPEN_TASK],
      arms: [{ id: "flow", plan: "flow.yaml" }, { id: "absent" }],
    });
    expect(error.message).toMatch(/arm "absent" needs the agent "claude", but claude is not on PATH/);
    expect(stage.trace()).toEqual([]);
  },
);

longTest(
  "more hidden files than a variable can list are all laid over the work, and held out of a base that has them",
  async () => {
    const many = Object.fromEntries(Array.from({ length: 700 }, (_, n) => [`cases/${"long".repeat(50)}-${n}`, "x"]));
    const stage = evalStage({ ...FILES, ...many });
    const acceptance = [{ run: "test ! -e cases", public: true }, "test $(ls cases | wc -l) = 700"];
    const tasks = [{ ...OPEN_TASK, hidden: { commit: "HEAD", paths: ["cases"] }, acceptance }];
    const { trials, warnings } = await stage.evaluate({ tasks, arms: [{ id: "idle", reference: "idle" }] });
    expect([trials[0].verdict, ...warnings]).toEqual(["pass", "These tasks pass with no work done: max."]);
  },
);

longTest("a plan's reviewer is in its trial's lineage, and its final checks can fail the trial", async () => {
  const stage = evalStage();
  stage.arms({ writer: SOLVE, reader: `echo '{"verdict":"approve","findings":[]}'` }, "off");
  const tasks = [{ id: "write", prompt: "{{ params.task }}", agent: "writer", review: { agent: "reader" } }];
  const plan = (check) => JSON.stringify({ params: { task: null }, final_checks: [check], tasks });
  writeFiles(stage.side, { "green.yaml": plan("true"), "red.yaml": plan("false") });
  const arms = ["green", "red"].map((id) => ({ id, plan: `${id}.yaml` }));
  const { trials, stderr } = await stage.evaluate({ tasks: [OPEN_TASK], arms });
  expect(trials, stderr).toMatchObject([
    { verdict: "pass", cost: { unknown_runs: 2 } },
    { verdict: "fail", error_code: "CHECK_FAILED" },
  ]);
});

test("the commands run once before the trials of a base, and running again repeats no trial, not even a failed one", async () => {
  const stage = evalStage();
  const acceptance = [`case $AW_TASK_ID in before:*) ${note("before")};; esac; ${OPEN_TASK.acceptance}`];
  const tasks = ["a", "b"].map((id) => ({ id, prompt: id, acceptance }));
  const arms = stage.arms({ good: `${note("agent")}; ${SOLVE}`, bad: `${note("agent")}; exit 1` }, "off");
  const first = await stage.evaluate({ tasks, arms });
  stage.commit({ "later.txt": "HEAD has moved on.\n" });
  const second = await stage.evaluate({ tasks, arms, repetitions: 2 });

  expect(second.trials.slice(0, 4)).toEqual(first.trials);
  expect(stage.trace().sort()).toEqual([...Array(8).fill("agent"), "before"]);
  expect(second.arms).toMatchObject([{ passed: 4, pass_at_k: { 2: 1 } }, { failed: 4 }]);

  const edited = { tasks, arms: [{ ...arms[0], prompt: "Please: {{task}}" }, arms[1]], repetitions: 2 };
  expect((await stage.evaluate(edited)).error.message).toMatch(/would discard.*a:good:1.*--redo/);
  expect((await stage.json("eval", "report")).trials).toEqual(second.trials);
  await stage.evaluate(edited, "--redo");
  expect(stage.trace()).toHaveLength(9 + 4);

  await stage.aw("retry", "a:bad:1");
  expect((await stage.json("eval", "report")).arms[1]).toMatchObject({ failed: 4, further_runs: 1 });
  expect(stage.git("branch", "--format=%(refname:short)")).toBe("main");
});

longTest("a base that cannot be set up costs no agent, and running again takes it up", async () => {
  const stage = evalStage();
  const arms = stage.arms({ good: `${note("agent")}; ${SOLVE}` }, "off");
  const broken = await stage.evaluate({ tasks: [OPEN_TASK], arms, setup: 'test -e "$SIGNALS/mended"' });
  expect(broken).toMatchObject({ exitCode: 1, trials: [{ verdict: "pending", error_code: "SETUP_FAILED" }] });
  expect(stage.trace()).toEqual([]);
  stage.release("mended");
  expect(await stage.evaluate()).toMatchObject({ exitCode: 0, trials: [{ verdict: "pass" }] });
});

longTest("a verdict is bound to the receipt: any sealed run can be scored, and an edited one is invalid", async () => {
  const stage = evalStage();
  const [{ run, receipt_sha256, scores: found }] = (
    await stage.evaluate({
      tasks: [OPEN_TASK],
      arms: stage.arms({ good: SOLVE }, "off"),
      scorers: ["acceptance_commands"],
    })
  ).trials;
  expect(receipt_sha256).toBe(digest(outputOf(stage, run, "receipt.json")));
  expect(await stage.json("eval", "score", "max:good:1")).toMatchObject({
    exitCode: 0,
    run,
    receipt_sha256,
    verdict: "pass",
    scores: found,
  });

  await stage.run({
    tasks: [
      { id: "ok", run: SOLVE, checks: ["true"] },
      { id: "stray", run: SOLVE, scope: ["docs"] },
      { id: "red", run: SOLVE, checks: ["false"] },
    ],
  });
  const job = await stage.json("subagent", "--agent", "good", "--prompt", "Go.");
  const scores = await Promise.all(["ok", "stray", "red", job.job_id].map((name) => stage.json("eval", "score", name)));
  expect(scores.map((score) => [score.verdict, ...objections(score)])).toEqual([
    ["pass"],
    ["fail", "writable_scope"],
    ["fail", "completion_presence", "acceptance_commands"],
    ["pass"],
  ]);

  const log = join(stage.home, "runs", run, "exam-1.log");
  chmodSync(log, 0o600);
  appendFileSync(log, "edited");
  expect(await stage.json("eval", "score", run)).toMatchObject({ exitCode: 1, verdict: "invalid", points: null });
  expect((await stage.json("eval", "ledger")).trials).toMatchObject([
    { verdict: "invalid", failed_scorers: ["schema_validity"] },
  ]);
});

longTest("saved reports can be compared, and only their comparable trials are paired", async () => {
  const stage = evalStage();
  const arms = [{ id: "arm", reference: "solution" }];
  const tasks = [{ ...OPEN_TASK, solution: "solution" }];
  const saved = (name) => join(stage.side, `${name}.json`);
  for (const [name, more] of Object.entries({ one: {}, same: {}, other: { timeout: "5m" } })) {
    await stage.evaluate({ name, tasks, arms, ...more });
  }
  await stage.aw("eval", "report", "one", "-o", saved("one"));
  const { comparisons } = await stage.json("eval", "compare", saved("one"), "same", "other");
  expect(comparisons.map(({ arms, pairs, unmatched }) => [...arms, pairs, unmatched])).toEqual([
    ["one:arm", "same:arm", 1, 0],
    ["one:arm", "other:arm", 0, 2],
    ["same:arm", "other:arm", 0, 2],
  ]);
});

const MISTAKES = [
  [{ tasks: [{ ...TASK, acceptance: null }] }, /eval\.yaml:\d+:\d+ {2}task "max" has no "acceptance"/],
  [{ tasks: [{ ...TASK, canary: "absent" }] }, /in no hidden file/],
  [{ tasks: [{ ...TASK, canary: "src/math.sh" }] }, /in its prompt or its base/],
  [{ tasks: [{ ...TASK, base: "mian" }] }, /"mian", which is no branch/],
  [{ tasks: [TASK, TASK] }, /is there twice/],
  [{ arms: [{ id: "a", agent: "claud" }] }, /unknown agent "claud"\. Did you mean "claude"/],
  [{ arms: [{ id: "a", prompt: "Be good." }] }, /no \{\{ task \}\}/],
  [{ arms: [{ id: "a", reference: "solution" }] }, /has no "solution"/],
  [{ scorers: ["oracle_leek"] }, /Did you mean "oracle_leak"/],
  [{ repetition: 3 }, /Did you mean "repetitions"/],
];

test.each(MISTAKES.slice(0, campaign(3, MISTAKES.length)))(
  "validate names the mistake in %j",
  async (mistake, message) => {
    const stage = evalStage();
    const { exitCode, stderr } = await stage.aw("eval", "validate", stage.define({ arms: [{ id: "a" }], ...mistake }));
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  },
);
