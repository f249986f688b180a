import { campaign, errorCodes, isAlive, makeProject, note, seeded, until, waitFor, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

const busy = { id: "busy", run: `echo $$ > "$SIGNALS/pid"; ${note()}; ${waitFor("go")}; touch busy` };
const gate = { id: "gate", gate: "Is it right?" };
const after = { id: "after", run: `${note()}; touch after`, depends_on: ["gate"] };
const reviewed = { id: "draft", agent: "writer", prompt: "Write." };
const inPhase = (project, id, phase) =>
  until(async () => (await project.status()).tasks?.find((task) => task.id === id)?.phase === phase);

function withWriter() {
  const project = makeProject();
  project.agent("writer", `${note()}; cat > "$SIGNALS/prompt"; echo "draft $AW_ATTEMPT" > draft`);
  return project;
}

test("a gate waits for a person; approving it starts nothing and says how to continue", async () => {
  const project = makeProject();
  const waiting = await project.aw("run", project.plan({ tasks: [gate, after] }));
  expect(waiting).toMatchObject({ exitCode: 3, stdout: expect.stringMatching(/Is it right\?.*aw approve gate/s) });

  const approved = await project.aw("approve", "gate");
  expect(approved).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(`aw run ${project.planFile}`) });
  expect(project.trace()).toEqual([]);
  const result = await project.run();
  expect(result).toMatchObject({ state: "done", tasks: [{ status: "completed", runs: [] }, { status: "completed" }] });
});

test("a rejected gate is held until it is retried", async () => {
  const project = makeProject();
  await project.run({ tasks: [gate, after] });
  expect((await project.json("reject", "gate", "--note", "Not yet")).task("gate").phase).toBe("rejected");
  expect(await project.run()).toMatchObject({ exitCode: 3, tasks: [{ phase: "rejected" }, { phase: "blocked" }] });
  expect(await project.aw("approve", "gate")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("aw retry gate"),
  });
  expect((await project.json("retry", "gate")).task("gate").phase).toBe("gate");
  expect((await project.aw("approve", "gate")).exitCode).toBe(0);
});

test("an agent's result with no checks lands only when approved, and a rejection's note reaches the next attempt", async () => {
  const project = withWriter();
  expect(await project.run({ tasks: [reviewed] })).toMatchObject({
    exitCode: 3,
    tasks: [{ status: "verifying", worker_failed: false }],
  });
  expect((await project.run()).exitCode).toBe(3);
  expect(project.commits()).toEqual([]);
  expect((await project.aw("diff", "draft")).stdout).toContain("+draft 1");

  await project.aw("reject", "draft", "--note", "Use the Oxford comma");
  expect(project.trace()).toEqual(["draft"]);
  const [first] = (await project.run()).task("draft").runs;
  expect(project.signal("prompt")).toContain("Use the Oxford comma");
  expect(await project.aw("approve", first.id)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("newer attempt"),
  });
  expect(await project.json("approve", "draft")).toMatchObject({ exitCode: 0, state: "done" });
  expect(project.landed("draft")).toBe("draft 2");
});

test("an approval survives a clean merge, and not a conflict", async () => {
  const project = withWriter();
  const rival = { id: "rival", run: "echo rival > draft; touch other" };
  const clean = { id: "clean", run: "touch clean", verify: "leader" };
  await project.run({ concurrency: 1, tasks: [reviewed, clean, rival] });
  expect((await project.json("approve", "clean")).task("clean").status).toBe("completed");

  const conflicted = await project.json("approve", "draft");
  expect(conflicted.exitCode).toBe(1);
  expect(errorCodes(conflicted.task("draft"))).toEqual(["MERGE_CONFLICT"]);
  expect((await project.run()).task("draft").phase).toBe("needs_review");
  expect(project.landed("draft")).toBe("rival");
});

test("a failed attempt cannot be approved", async () => {
  const project = makeProject();
  await project.run({ tasks: [{ id: "t", run: "touch x", checks: ["false"], verify: "leader" }] });
  expect(await project.aw("approve", "t")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("it failed") });
  expect(project.commits()).toEqual([]);
});

test("a second terminal can watch, approve, reject and retry while the plan runs", async () => {
  const project = withWriter();
  const flaky = { id: "flaky", run: "test $AW_ATTEMPT = 2" };
  const running = project.run({ tasks: [busy, gate, after, reviewed, flaky] });
  await project.traced("busy");
  expect(await project.status()).toMatchObject({ state: "running", tasks: { 0: { status: "running" } } });

  await project.aw("approve", "gate");
  await project.traced("after");
  await inPhase(project, "draft", "needs_review");
  await project.aw("reject", "draft", "-m", "Shorter");
  await until(() => project.signal("prompt").includes("Shorter"));
  await inPhase(project, "draft", "needs_review");
  expect((await project.json("approve", "draft")).task("draft").status).toBe("completed");
  await inPhase(project, "flaky", "failed");
  expect((await project.aw("retry", "flaky")).exitCode).toBe(0);
  expect(await project.aw("retry", "busy")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("aw stop busy"),
  });

  project.release("go");
  expect(await running).toMatchObject({ exitCode: 0, state: "done" });
});

test("retry runs a failed task with its note, then its dependents, and nothing else", async () => {
  const project = makeProject();
  project.agent("coder", `${note()}; grep -q 'Try harder' && touch fixed`);
  await project.run({
    defaults: { retries: 0, verify: "auto" },
    tasks: [
      { id: "t", agent: "coder", prompt: "Fix." },
      { id: "next", run: note(), depends_on: ["t"] },
      { id: "other", run: `${note()}; false` },
    ],
  });
  const result = await project.json("retry", "t", "--note", "Try harder");
  expect(result).toMatchObject({
    exitCode: 0,
    tasks: [{ phase: "completed" }, { phase: "completed" }, { phase: "failed" }],
  });
  expect(project.trace().slice(2)).toEqual(["t", "next"]);
  expect((await project.aw("retry", "other")).exitCode).toBe(1);
});

test("retry does not run a task as it was when the plan has been edited", async () => {
  const project = makeProject();
  await project.run({ tasks: [{ id: "t", run: `${note()}; false` }] });
  project.plan({ tasks: [{ id: "t", run: "true" }] });
  expect((await project.aw("retry", "t")).stderr).toContain("aw run");
  expect(project.trace()).toEqual(["t"]);
});

const stamped = (id, more) => ({ id, run: `${note()}; echo $AW_ATTEMPT >> ${id}`, ...more });

test("retry on a completed task redoes it and its dependents, and replays the rest", async () => {
  const project = makeProject();
  await project.run({ concurrency: 1, tasks: [stamped("a"), stamped("b", { depends_on: ["a"] }), stamped("c")] });
  expect(await project.json("retry", "a")).toMatchObject({ exitCode: 0, state: "done" });
  expect(["a", "b", "c"].map(project.landed)).toEqual(["2", "2", "1"]);
  expect(project.commits()).toEqual(["c", "a", "b"]);
});

test("retry on a completed task while the plan runs stops its running dependent first", async () => {
  const project = makeProject();
  const bystander = { id: "bystander", run: `${note()}; ${waitFor("go")}; touch bystander` };
  const running = project.run({ tasks: [stamped("a"), { ...busy, depends_on: ["a"] }, bystander] });
  await project.traced("busy");
  const pid = project.signal("pid").trim();
  await project.aw("retry", "a");
  expect(isAlive(pid)).toBe(false);
  project.release("go");
  expect((await running).state).toBe("done");
  expect(project.landed("a")).toBe("2");
  expect(project.trace().filter((id) => id === "bystander")).toHaveLength(1);
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("stop ends the board's processes before it returns, and leaves it ready to continue", async () => {
  const project = makeProject();
  const running = project.run({ tasks: [busy] });
  await project.traced("busy");
  expect(await project.json("stop")).toMatchObject({ exitCode: 0, state: "stopped" });
  expect(isAlive(project.signal("pid").trim())).toBe(false);
  expect(await running).toMatchObject({ exitCode: 130, state: "stopped" });
  expect((await project.aw("stop")).stderr).toContain("not running");
  project.release("go");
  expect((await project.run()).state).toBe("done");
});

test("stopping one task fails it without a retry, and the rest carries on", async () => {
  const project = makeProject();
  const running = project.run({
    tasks: [
      { ...busy, retries: 3 },
      { id: "other", run: waitFor("go") },
    ],
  });
  await project.traced("busy");
  await project.aw("stop", "busy");
  project.release("go");
  const result = await running;
  expect(result).toMatchObject({ exitCode: 1, tasks: [{ phase: "failed" }, { phase: "completed" }] });
  expect(errorCodes(result.task("busy"))).toEqual(["SUBAGENT_STOPPED"]);
});

test("--timeout stops the work and exits 124", async () => {
  const project = makeProject();
  expect(await project.run({ tasks: [busy] }, "--timeout", "1s")).toMatchObject({ exitCode: 124, state: "stopped" });
  project.release("go");
  expect((await project.run(undefined, "--timeout", "1h")).exitCode).toBe(0);
});

test("--detach returns while the plan runs, and logs -f follows a task to its end", async () => {
  const project = makeProject();
  const chatty = {
    id: "t",
    run: `printf 'one\\033]0;title\\007\\033[2J\\n'; ${waitFor("go")}; echo two`,
    checks: ["echo three"],
  };
  try {
    expect(await project.run({ tasks: [chatty] }, "--detach")).toMatchObject({ exitCode: 0, state: "running" });
    const [following, events] = [project.aw("logs", "-f", "t"), project.aw("logs", "-f")];
    let seen = "";
    following.stdout.on("data", (chunk) => {
      seen += chunk;
    });
    await until(() => seen.includes("one"));
    project.release("go");
    expect((await following).stdout).toMatch(/^one\ntwo\n.*check: echo three\nthree$/m);
    expect((await events).stdout).toMatch(/started +t.*landed +t/s);
  } finally {
    await project.aw("stop");
  }
});

test("a task on several boards needs --board", async () => {
  const project = makeProject();
  await project.run({ name: "one", tasks: [{ id: "t", run: "echo first" }] });
  await project.run({ name: "two", tasks: [{ id: "t", run: "echo second" }] });
  expect(await project.aw("logs", "t")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--board") });
  expect((await project.aw("logs", "t", "--board", "one")).stdout).toContain("first");
  expect((await project.aw("status")).stdout).toMatch(/^two: done.*Other boards: one/s);
  expect((await project.aw("status", "onr")).stderr).toContain('Did you mean "one"?');
});

test("a held agent keeps its edits and waits, also across runs, until it is retried", async () => {
  const project = makeProject();
  project.agent("coder", `echo edit >> file; ${note()}; ${waitFor("go")}`);
  const running = project.run({ tasks: [{ id: "t", agent: "coder", prompt: "Edit.", verify: "auto", retries: 0 }] });
  await project.traced("t");
  expect((await project.aw("stop", "t", "--hold")).exitCode).toBe(0);
  expect(await running).toMatchObject({ exitCode: 3, tasks: [{ phase: "held" }] });
  project.release("go");
  expect((await project.run()).exitCode).toBe(3);
  expect((await project.json("retry", "t")).state).toBe("done");
  expect(project.landed("file")).toBe("edit\nedit");
});

test("hold, stop and finish racing each other leave a task exactly one outcome", async () => {
  const random = seeded(4);
  for (let round = 0; round < campaign(5, 100); round++) {
    const project = makeProject();
    const running = project.run({ tasks: [{ id: "t", run: `${note()}; sleep 0.${10 + random.int(50)}; touch file` }] });
    await project.traced("t");
    await Promise.all([project.aw("stop", "t", "--hold"), project.aw("stop", "t")]);
    await running;
    const [{ phase, runs }] = (await project.status()).tasks;
    expect(runs).toHaveLength(1);
    expect(phase).toBeOneOf(runs[0].verdict === "passed" ? ["completed"] : runs[0].error_code ? ["failed"] : ["held"]);
    expect(project.commits()).toEqual(phase === "completed" ? ["t"] : []);
  }
});

test("a task that is checked again straight after its run is landing, and cannot be stopped or held", async () => {
  const project = makeProject({ ".gitignore": ".env\n" });
  writeFiles(project.dir, { ".env": "A=1\n" });
  // Its checks saw another .env than the one that is there when it lands.
  const task = { id: "a", run: `touch a; echo A=2 > ${project.dir}/.env` };
  const check = `${note("check")}; if [ "$(grep -c check "$SIGNALS/trace")" = 2 ]; then ${waitFor("go")}; fi`;
  const running = project.start(["run", project.plan({ copy: [".env"], checks: [check], tasks: [task] })]);
  await until(() => project.trace().length === 2);

  expect((await project.status()).task("a").phase).toBe("landing");
  for (const flags of [[], ["--hold"]]) {
    const refused = { exitCode: 2, stderr: expect.stringContaining("it is landing") };
    expect(await project.aw("stop", "a", ...flags)).toMatchObject(refused);
  }
  project.release("go");
  expect((await running).exitCode).toBe(0);
  expect([project.trace(), project.commits()]).toEqual([["check", "check"], ["a"]]);
});
