import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, makeProject, note, runFile, until, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";

const ids = (count) => Array.from({ length: count }, (_, n) => `t${n}`);
const paid = (project) => project.trace().filter((word) => word.startsWith("agent"));

/** A project whose agent notes that it was called, saves its prompt, and then runs `script`. */
function withAgent(script = "touch $AW_TASK_ID", files = undefined) {
  const project = makeProject(files);
  project.agent("coder", `${note("agent $AW_TASK_ID")}; cat > "$SIGNALS/prompt-$AW_ATTEMPT"; ${script}`);
  return project;
}
const agents = (count) => ids(count).map((id) => ({ id, prompt: "Work.", agent: "coder" }));

test("a check is told what changed, and never part of it", async () => {
  const project = makeProject({ gone: "", kept: "" });
  const told = 'printf "%s|%s" "$AW_CHANGED_FILES" "$AW_DELETED_FILES" > "$SIGNALS/$AW_TASK_ID"';
  const result = await project.run({
    concurrency: 1,
    tasks: [
      { id: "plain", run: "rm gone; touch a ./-b", checks: [told] },
      { id: "odd", run: "touch 'two\nlines'", checks: ["ls $AW_CHANGED_FILES"] },
      { id: "nul", run: "touch 'two\nlines' c", checks: ['cp "$AW_CHANGED_FILES_NUL" "$SIGNALS/nul"'] },
    ],
  });
  expect(project.signal("plain")).toBe("./-b\na|gone");
  expect(result.task("odd").error.suggestion).toContain("AW_CHANGED_FILES_NUL");
  expect(project.signal("nul")).toBe("c\0two\nlines\0");
});

test("holders of one lock never overlap, at landing and across boards too", async () => {
  const project = makeProject();
  const run = `mkdir "$SIGNALS/held" || ${note("overlap")}; sleep 0.05; rmdir "$SIGNALS/held"; ${note("ran")}`;
  const plan = (name) => {
    const file = join(project.side, `${name}.json`);
    const tasks = ids(3).map((id) => ({ id, run: `${note("working")}; ${waitFor("go")}; touch ${id}` }));
    writeFileSync(file, JSON.stringify({ env: { SIGNALS: project.signals }, checks: [{ run, lock: "db" }], tasks }));
    return file;
  };
  const boards = ["one", "two"].map((name) => project.json("run", plan(name)));
  await until(() => project.trace().length === 6);
  project.release("go");
  expect((await Promise.all(boards)).map(({ state }) => state)).toEqual(["done", "done"]);
  expect(project.trace().slice(6)).toEqual(Array(10).fill("ran"));
});

test("a check has its own timeout, and changing its terms redoes nothing", async () => {
  const project = makeProject();
  const plan = (terms) => ({
    tasks: [
      { id: "slow", run: "true", checks: [{ run: "sleep 60", timeout: "0.1s" }] },
      { id: "sound", run: note(), checks: [{ run: "true", ...terms }] },
    ],
  });
  expect((await project.run(plan({}))).task("slow").error.message).toContain("timeout of 0.1 s");
  await project.run(plan({ lock: "db", timeout: "1m" }));
  expect(project.trace()).toEqual(["sound"]);
});

const SERVER = `node -e 'net.createServer((s) => s.end(process.env.AW_SLOT)).listen(process.env.AW_PORT, () => fs.writeFileSync(process.env.SIGNALS + "/up-" + process.env.AW_SLOT, ""))'`;

test("a slot's setup can leave a server on its port, and its teardown runs even after a crash", async () => {
  const project = makeProject();
  const ask = `node -e 'net.connect(process.env.AW_PORT, "127.0.0.1").pipe(process.stdout)'`;
  const plan = {
    slot: {
      setup: `${SERVER} & ${waitFor("up-$AW_SLOT")}; ${note("up $AW_SLOT")}`,
      teardown: `rm "$SIGNALS/up-$AW_SLOT"; ${note("down $AW_SLOT")}`,
    },
    tasks: ids(2).map((id) => ({ id, run: `test "$(${ask})" = $AW_SLOT && ${note()} && ${waitFor("go")}` })),
  };
  const first = project.start(["run", project.plan(plan)]);
  await Promise.all(ids(2).map(project.traced));
  first.kill("SIGKILL");
  await first;
  project.release("go");
  expect((await project.run()).state).toBe("done");
  for (const slot of [1, 2]) {
    const life = project.trace().filter((word) => word.endsWith(` ${slot}`));
    expect(life).toEqual([`up ${slot}`, `down ${slot}`, `up ${slot}`, `down ${slot}`]);
  }
});

test("no board is given a slot's number while another has it, or owes its teardown after a crash", async () => {
  const project = makeProject();
  const slot = { setup: "true", teardown: note("down $AW_SLOT") };
  const held = { slot, tasks: [{ id: "a", run: `${note("a $AW_SLOT")}; ${waitFor("go")}` }] };
  const other = (name) => project.run({ name, tasks: [{ id: "b", run: note("b $AW_SLOT") }] });
  const first = project.start(["run", project.plan(held)]);
  await project.traced("a 1");
  await other("meanwhile");
  first.kill("SIGKILL");
  await first;
  await other("after-the-crash");
  project.release("go");
  await project.run(held);
  await other("at-last");
  expect(project.trace()).toEqual(["a 1", "b 2", "b 2", "down 1", "a 1", "down 1", "b 1"]);
});

test("a slot whose setup fails starts no agent", async () => {
  const project = withAgent();
  const result = await project.run({ slot: { setup: "echo no docker; exit 3" }, tasks: agents(1) });
  expect(result.task("t0").error).toMatchObject({ code: "SETUP_FAILED", last_lines: ["no docker"] });
  expect(paid(project)).toEqual([]);
});

test("a check that passes at the second try is shown as flaky, and a check that repairs the tree is not", async () => {
  const project = makeProject();
  const once = 'test -e "$SIGNALS/seen" || { touch "$SIGNALS/seen"; echo unlucky; false; }';
  const result = await project.run({
    tasks: [
      { id: "flaky", run: "touch a", checks: [once] },
      { id: "repairs", run: "touch b", checks: ["test -e made || { touch made; false; }"] },
    ],
  });
  expect(result.task("flaky")).toMatchObject({ status: "completed", flaky: [once] });
  expect(runFile(result.task("flaky").runs[0], "check-1.log")).toContain("unlucky");
  expect(errorCodes(result.task("repairs"))).toEqual(["CHECK_FAILED"]);
  expect((await project.aw("status")).stdout).toContain("Flaky:");
});

test("with a broken base no agent starts, unless the plan is meant to fix it", async () => {
  const project = withAgent();
  const plan = { checks: ["echo on the base; test -e t0"], tasks: agents(1) };
  const result = await project.run(plan);
  expect(result).toMatchObject({ exitCode: 1, state: "failed", halt: { code: "BASE_BROKEN" } });
  expect(result.halt.suggestion).toContain("fixes_checks");
  expect(paid(project)).toEqual([]);
  expect((await project.aw("logs", "--checks")).stdout).toContain("on the base");
  expect((await project.aw("verify")).exitCode).toBe(0);
  expect((await project.run({ ...plan, fixes_checks: true })).state).toBe("done");
});

test("a check that has passed does not run again on the same tree", async () => {
  const project = withAgent("exit 1");
  const plan = { checks: [note("check")], tasks: agents(1) };
  await project.run(plan);
  await project.run(plan);
  expect(project.trace().filter((word) => word === "check")).toHaveLength(1);

  const commands = makeProject();
  const tasks = ids(2).map((id) => ({ id, run: `${note()}; ${waitFor("go")}; touch ${id}` }));
  const first = { id: "first", run: "true" };
  const checks = [`! test -e t0 -a -e t1 || ${note("both")}`];
  await commands.run({ checks, tasks: [first] });
  const running = commands.run({ checks, final_checks: [note("final")], tasks: [first, ...tasks] });
  await Promise.all(ids(2).map(commands.traced));
  commands.release("go");
  await running;
  await commands.aw("retry", "first");
  // The replay and the final checks meet trees that have passed. Only the new attempt is checked.
  expect(commands.trace().slice(2)).toEqual(["both", "final", "both"]);
});

test("a pass is not reused once a copied file or a passed-through variable has changed", async () => {
  const project = makeProject({ ".gitignore": "local\n" });
  const setting = join(project.dir, "local/setting");
  mkdirSync(join(project.dir, "local"));
  const file = join(project.side, "plan.json");
  const final_checks = [`${note("$(cat local/setting)-$MODE")}; test $MODE != bad`];
  const tasks = [{ id: "a", run: "touch a" }];
  writeFileSync(file, JSON.stringify({ copy: ["local"], env: ["MODE", "SIGNALS"], final_checks, tasks }));
  async function runWith(text, MODE) {
    writeFileSync(setting, text);
    Object.assign(project.env, { MODE, SIGNALS: project.signals });
    return (await project.json("run", file)).state;
  }
  for (const inputs of ["1 x", "1 x", "2 x", "2 y"]) expect(await runWith(...inputs.split(" "))).toBe("done");
  expect(project.trace()).toEqual(["1-x", "2-x", "2-y"]);
  expect(await runWith("2", "bad")).toBe("failed");
  expect((await project.aw("merge")).exitCode).toBe(1);
});

test("a copied file that has gone wrong starts no agent, and a replay does not trust the old pass", async () => {
  const project = withAgent(undefined, { ".gitignore": "setting\n" });
  const set = (text) => writeFileSync(join(project.dir, "setting"), text);
  const plan = { concurrency: 1, copy: ["setting"], checks: [`${note("$(cat setting)")}; grep -q ok setting`] };
  set("ok");
  await project.run({ ...plan, tasks: agents(1) });
  set("wrong");
  expect((await project.run({ ...plan, tasks: agents(2) })).halt.message).toContain("outside the repository");
  expect(paid(project)).toHaveLength(1);

  set("ok-again");
  const sameTree = project.git("commit-tree", "-p", "HEAD", "-m", "Empty", "HEAD^{tree}");
  expect((await project.run({ ...plan, tasks: agents(1) }, "--onto", sameTree)).state).toBe("done");
  expect(project.trace().filter((word) => word === "ok-again")).toHaveLength(2);
});

test.each([
  ["the same words", "echo ECONNREFUSED 127.0.0.1:$$", "REPEATED_FAILURE"],
  ["words that differ", "echo ECONNREFUSED; git show --stat | tr 0-9 k-t", "CHECK_FAILED"],
])(
  "when the database dies with %s, dispatch pauses within three tasks and resumes on request",
  async (_, say, code) => {
    const project = withAgent('touch $AW_TASK_ID; test $AW_TASK_ID != t2 || rm -f "$SIGNALS/database"');
    writeFileSync(
      join(project.home, "config.toml"),
      `notify = ["sh", "-c", "cat >> ${project.signals}/told"]\n${readFileSync(join(project.home, "config.toml"))}`,
    );
    project.release("database");
    const checks = [`test -e "$SIGNALS/database" || { ${say}; false; }`];
    const paused = await project.run({ concurrency: 1, checks, defaults: { retries: 0 }, tasks: agents(7) });
    expect(paused).toMatchObject({ exitCode: 1, halt: { code } });
    expect(paused.tasks.map(({ phase }) => phase).join()).toBe(
      "completed,completed,failed,failed,failed,paused,paused",
    );
    expect(project.signal("told")).toContain("dispatch_paused");

    expect((await project.run()).halt.message).toContain("outside the repository");
    project.release("database");
    expect((await project.run()).state).toBe("done");
    expect(paid(project)).toEqual(ids(7).map((id) => `agent ${id}`));
  },
);

test("tasks that fail one check for reasons of their own do not pause the rest", async () => {
  const project = withAgent("touch $AW_TASK_ID; test $AW_TASK_ID = t4 || echo $AW_TASK_ID | tr 0-9 k-t > bad");
  const result = await project.run({
    concurrency: 1,
    checks: ["! cat bad"],
    defaults: { retries: 0 },
    tasks: agents(5),
  });
  expect(result.halt).toBeNull();
  expect(project.commits()).toEqual(["t4"]);
});

test("retry --checks-only lands finished work, and never calls the agent", async () => {
  const project = withAgent();
  await project.run({ tasks: [{ ...agents(1)[0], checks: ['test -e "$SIGNALS/up"'] }] });
  expect((await project.aw("retry", "t0", "--checks-only")).exitCode).toBe(1);
  project.release("up");
  expect((await project.json("retry", "t0", "--checks-only")).state).toBe("done");
  expect(paid(project)).toHaveLength(2);
  expect(project.files()).toContain("t0");
  expect((await project.aw("retry", "t0", "--checks-only")).exitCode).toBe(2);
});

test("a board whose final checks fail is not done, cannot be merged, and names the task", async () => {
  const project = makeProject();
  const run = 'printf %s "$AW_FEEDBACK" > "$SIGNALS/told"; touch t1; test -n "$AW_FEEDBACK" || touch bad';
  const tasks = ids(3).map((id) => ({ id, run: id === "t1" ? run : `touch ${id}` }));
  const result = await project.run({ final_checks: ["! ls bad"], tasks });
  expect(result).toMatchObject({ exitCode: 1, state: "failed", final_checks: { state: "failed", broken_by: "t1" } });
  for (const args of [[], ["--partial"]])
    expect((await project.aw("merge", ...args)).all).toContain("final checks fail");

  expect((await project.json("retry", "t1")).final_checks.state).toBe("passed");
  expect(project.signal("told")).toContain("! ls bad");
  await project.aw("gc", "--older-than", "0s");
  expect((await project.aw("verify")).exitCode).toBe(0);
  const { dir } = (await project.status()).inspections.at(-1);
  writeFileSync(join(dir, "check-1.log"), "forged");
  expect((await project.aw("verify")).exitCode).toBe(1);
  await project.aw("rm", "plan");
  expect(existsSync(dir)).toBe(false);
});

test("final checks that fail on the base too blame no task, and are tried again by the next run", async () => {
  const project = withAgent();
  const result = await project.run({ final_checks: ['test -e "$SIGNALS/up"'], checks: ["true"], tasks: agents(2) });
  expect(result.final_checks).toMatchObject({ state: "failed", broken_by: null });
  project.release("up");
  expect((await project.run()).state).toBe("done");
  expect(paid(project)).toHaveLength(2);
});

test("a task that goes on breaking the final checks is redone only as often as its retries allow", async () => {
  const project = withAgent();
  const result = await project.run({ final_checks: ["! ls t1"], checks: ["true"], tasks: agents(2) });
  expect(result.final_checks).toMatchObject({ state: "failed", broken_by: "t1" });
  expect(paid(project).sort()).toEqual(["agent t0", "agent t1", "agent t1"]);
});

test("a crash during the final checks leaves a board that is not done, and the next run finishes it", async () => {
  const project = makeProject();
  const plan = {
    final_checks: [`${note("final")}; ${waitFor("go")}`],
    tasks: [{ id: "a", run: `${note()}; touch a` }],
  };
  const first = project.start(["run", project.plan(plan)]);
  await project.traced("final");
  first.kill("SIGKILL");
  await first;
  expect((await project.status()).state).toBe("stopped");
  project.release("go");
  expect((await project.run()).state).toBe("done");
  expect(project.trace()).toEqual(["a", "final", "final"]);
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("tasks that land apart each pass the final checks on their own branch", async () => {
  const project = makeProject();
  const tasks = ids(2).map((id) => ({ id, run: `touch ${id}` }));
  const result = await project.run({ land: "separate", final_checks: ["! ls t1"], tasks });
  expect(result.final_checks).toMatchObject({ state: "failed", broken_by: "t1" });
});

test("a service that has died since the final checks passed blames no task", async () => {
  const project = withAgent();
  const plan = { checks: ["true"], final_checks: ['! test -e "$SIGNALS/dead"'] };
  await project.run({ ...plan, tasks: agents(1) });
  project.release("dead");
  const result = await project.run({ ...plan, tasks: agents(3) });
  expect(result.final_checks).toMatchObject({ state: "failed", broken_by: null });
  expect(paid(project)).toHaveLength(3);
});

test("a service that dies in mid-bisection blames no task, and the next run finds the real break", async () => {
  const project = withAgent('touch $AW_TASK_ID; test "$AW_TASK_ID$AW_ATTEMPT" != t31 || touch bad');
  const diesAfterItsFirstPass = 'test -e "$SIGNALS/cured" || mkdir "$SIGNALS/dead"';
  const final_checks = [`! ls bad && { ${diesAfterItsFirstPass}; }`];
  const result = await project.run({ concurrency: 1, checks: ["true"], final_checks, tasks: agents(4) });
  expect(result.final_checks).toMatchObject({ state: "failed", broken_by: null });
  expect(paid(project)).toHaveLength(4);
  project.release("cured");
  expect((await project.run()).state).toBe("done");
  expect(paid(project).slice(4)).toEqual(["agent t3"]);
});

test("a replay while a service is dead discards no agent's result", async () => {
  const project = withAgent();
  await project.run({ concurrency: 1, checks: ['! test -e "$SIGNALS/dead"'], tasks: agents(3) });
  project.release("dead");
  const refused = await project.aw("retry", "t0");
  expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("no result has been discarded") });
  rmSync(join(project.signals, "dead"));
  expect((await project.run()).state).toBe("done");
  expect(paid(project)).toEqual(["agent t0", "agent t1", "agent t2", "agent t0"]);
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("an item that broke the final checks is repaired though another failed, whose checks can then be retried", async () => {
  const project = withAgent('touch "$AW_ITEM"; test "$AW_ITEM$AW_ATTEMPT" != b1 || touch bad');
  const checks = ['test "$AW_ITEM" != c -o -e "$SIGNALS/up"'];
  const tasks = [{ id: "all", for_each: ["a", "b", "c"], prompt: "Work.", agent: "coder", checks }];
  const result = await project.run({ final_checks: ["! ls bad"], tasks });
  expect(result, result.stderr).toMatchObject({ state: "failed", final_checks: { state: "passed" } });
  project.release("up");
  expect((await project.json("retry", "all", "--checks-only")).state).toBe("done");
  expect(paid(project).sort()).toEqual(["a", "b", "b", "c", "c"].map((item) => `agent all/${item}`));
});

test("a worktree that is deleted under a check is made again, and the work is not blamed", async () => {
  const project = makeProject();
  const vanish = 'test -e "$SIGNALS/once" || { touch "$SIGNALS/once"; rm -rf "$PWD"; exit 127; }; test -e made';
  const result = await project.run({ tasks: [{ id: "a", run: "touch made", checks: ["true", vanish] }] });
  expect([result.state, result.task("a").runs.length]).toEqual(["done", 1]);
});

test.each([
  ["a copied file has changed", "wrong", "ok", "failed"],
  ["a variable has changed", "ok", "wrong", "failed"],
  ["the shell only lacks a variable", "ok", undefined, "done"],
])("an approval checks again only if what the checks read differs: %s", async (_, text, MODE, state) => {
  const project = makeProject({ ".gitignore": "setting\n" }, { env: { MODE: "ok" } });
  const [setting, file] = [join(project.dir, "setting"), join(project.side, "plan.json")];
  const tasks = [{ id: "a", run: "touch a", verify: "leader", checks: ['test "$(cat setting) $MODE" = "ok ok"'] }];
  writeFileSync(file, JSON.stringify({ copy: ["setting"], env: ["MODE"], tasks }));
  writeFileSync(setting, "ok");
  await project.aw("run", file);
  writeFileSync(setting, text);
  project.env.MODE = MODE;
  expect((await project.json("approve", "a")).state).toBe(state);
});
