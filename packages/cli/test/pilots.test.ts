import { renameSync } from "node:fs";
import { join } from "node:path";
import { awPath, hasProgram, makeProject, note, until } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const ask = (id, more = {}) => ({ id, prompt: `first ${id}`, agent: "scribe", ...more });
const plan = (...tasks) => ({ concurrency: 1, checks: ["true"], tasks });

/** Its agent writes the first line of its prompt to a file named for its task. */
function staged() {
  const project = makeProject();
  project.agent("scribe", `${note()}; head -1 > "$AW_TASK_ID"`);
  return project;
}

test("--limit starts that many tasks, with their retries, and the next run does the rest", async () => {
  const project = makeProject();
  const tasks = [..."abcde"].map((id) => ({ id, retries: 1, run: `${note()}; touch ${id}; test $AW_ATTEMPT = 2` }));
  const preview = await project.run({ tasks }, "--limit", "2", "--dry-run");
  expect(preview.tasks.map(({ action }) => action)).toEqual(["run", "run", "wait", "wait", "wait"]);

  expect(await project.run({ tasks }, "--limit", "2")).toMatchObject({ exitCode: 3, state: "stopped" });
  expect(project.trace().sort()).toEqual(["a", "a", "b", "b"]);
  expect(await project.run(undefined, "--limit", "3")).toMatchObject({ exitCode: 0, state: "done" });
  expect(project.trace()).toHaveLength(10);
});

test("an edit that would redo agents' work changes nothing and exits 3, until --redo allows it", async () => {
  const project = staged();
  const first = await project.run(plan(ask("a"), ask("b", { depends_on: ["a"] }), ask("c")));
  const edited = plan(ask("a", { prompt: "second" }), ask("b", { depends_on: ["a"] }), ask("c"));

  const asked = await project.run(edited);
  expect(asked).toMatchObject({ exitCode: 3, paid_work: { tasks: [{ id: "a" }, { id: "b" }], can_keep: true } });
  expect(asked.stderr).toMatch(/redo 2 finished agent tasks.*its prompt changed.*--redo.*--keep-completed/s);
  expect((await project.run(edited, "--detach")).exitCode).toBe(3);
  expect(await project.run(edited, "--dry-run")).toMatchObject({ exitCode: 0, paid_work: asked.paid_work });
  expect(await project.status()).toMatchObject({ state: "done", tip: first.tip });

  expect((await project.run(edited, "--redo")).state).toBe("done");
  expect([project.trace().slice(3), project.landed("a")]).toEqual([["a", "b"], "second"]);
});

test("renaming finished work, or removing what it rests on, is asked about; dropping it is not", async () => {
  const project = staged();
  const each = (id) => ask(id, { for_each: ["x"], prompt: "each", agent: "items" });
  project.agent("items", 'touch "$AW_ITEM"');
  const [a, b] = [ask("a"), ask("b", { depends_on: ["a"] })];
  await project.run(plan(a, b, each("all")));
  const atStake = async (...tasks) => (await project.run(plan(...tasks))).paid_work?.tasks;

  expect(await atStake({ ...a, id: "z" }, { ...b, depends_on: ["z"] }, each("every"))).toEqual([
    { id: "a", reason: "it was renamed to z" },
    { id: "b", reason: "its dependencies changed" },
    { id: "all/x", reason: "it was renamed to every" },
  ]);
  expect(await atStake(ask("b"), each("all"))).toEqual([{ id: "b", reason: "its dependencies changed" }]);
  expect(await atStake(a, ask("other"))).toBeUndefined();
  expect(project.trace()).toEqual(["a", "b", "other"]);
});

test("the question says what the work at stake cost, and counts no other task's", async () => {
  const project = makeProject();
  const usage = { total_cost_usd: 1.25, modelUsage: { m: { inputTokens: 100, outputTokens: 20, costUSD: 1.25 } } };
  const result = JSON.stringify({ type: "result", subtype: "success", result: "Done.", session_id: "s", ...usage });
  const script = `[ "$1" = --version ] && exec echo 2.1.358; touch "$AW_TASK_ID"; echo '${result}'`;
  project.configure(
    `[agents.scribe]\nkind = "claude"\nsandbox = "off"\ncommand = ${JSON.stringify(["sh", "-c", script, "sh"])}`,
  );
  await project.run(plan(ask("a"), ask("b"), ask("c")));
  const asked = await project.run(plan(ask("a", { prompt: "new" }), ask("b", { prompt: "new" }), ask("c")));
  expect(asked.stderr).toContain("redo 2 finished agent tasks, which cost $2.50 and 240 tokens");
});

test("--keep-completed gives an edit only to unfinished tasks, for good, and a retry takes it up", async () => {
  const project = staged();
  await project.run(plan(ask("a"), ask("b")), "--limit", "1");
  const edited = plan(ask("a", { prompt: "second" }), ask("b", { prompt: "second" }));
  const kept = await project.run(edited, "--keep-completed");
  expect(kept).toMatchObject({ state: "done", stderr: expect.stringMatching(/kept +a +although its prompt changed/) });
  expect([project.landed("a"), project.landed("b")]).toEqual(["first a", "second"]);

  expect(await project.run()).toMatchObject({ exitCode: 0, tip: kept.tip });
  expect((await project.aw("verify")).exitCode).toBe(0);
  await project.aw("retry", "a");
  expect(project.landed("a")).toBe("second");
});

test("a kept result must still pass its new checks, and cannot be kept under another tier", async () => {
  const project = staged();
  await project.run(plan(ask("a")));
  const raised = await project.run(plan(ask("a", { tier: "high" })), "--keep-completed");
  expect(raised).toMatchObject({ exitCode: 3, paid_work: { can_keep: false } });

  await project.run(plan(ask("a", { prompt: "second", checks: ["grep -q second a"] })), "--keep-completed");
  expect(project.landed("a")).toBe("second");
});

test("a command is redone unasked, unless an agent's work rests on it", async () => {
  const project = staged();
  const command = (id, text) => ({ id, run: `echo ${text} > ${id}` });
  const review = ask("a", { depends_on: ["under"], verify: "leader" });
  await project.run(plan(command("alone", 1), command("under", 1), review));
  expect((await project.run(plan(command("alone", 2), command("under", 1), review))).error).toBeUndefined();
  expect(project.landed("alone")).toBe("2");
  expect((await project.run(plan(command("alone", 2), command("under", 2), review))).paid_work.tasks).toEqual([
    { id: "a", reason: "a dependency is redone" },
  ]);
});

test.skipIf(!hasProgram("script")).each([
  ["r", 0, "second"],
  ["K", 0, "first a"],
  ["", 3, "first a"],
])("at a terminal the person is asked, and answers %j", async (answer, exitCode, landed) => {
  const project = staged();
  await project.run(plan(ask("a")));
  const words = [process.execPath, awPath, "run", project.plan(plan(ask("a", { prompt: "second" })))];
  const args = process.platform === "darwin" ? ["-q", "/dev/null", ...words] : ["-qec", words.join(" "), "/dev/null"];
  const child = execa("script", args, { cwd: project.dir, env: project.env, extendEnv: false, reject: false });
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  await until(() => screen.includes("[s]top?"));
  child.stdin.write(`${answer}\r`);
  expect([(await child).exitCode, project.landed("a")]).toEqual([exitCode, landed]);
});

test("a pilot of a fan-out counts its items, which an edit of the prompt then asks about, keeps or redoes", async () => {
  const project = staged();
  const each = (prompt) => plan({ id: "each", for_each: ["a", "b", "c"], prompt, agent: "items" });
  project.agent("items", `${note()}; head -1 > "$AW_ITEM"`);
  const texts = () => [..."abc"].map(project.landed);
  await project.run(each("first"), "--limit", "2");
  expect((await project.run(each("second"))).paid_work.tasks.map(({ id }) => id)).toEqual(["each/a", "each/b"]);
  expect((await project.run(each("second"), "--keep-completed")).state).toBe("done");
  expect(texts()).toEqual(["first", "first", "second"]);

  expect((await project.run(each("third"))).paid_work.tasks).toHaveLength(3);
  expect((await project.run(each("third"), "--keep-completed")).state).toBe("done");
  expect(project.trace()).toHaveLength(3);
  await project.run(each("fourth"), "--redo");
  expect(texts()).toEqual(["fourth", "fourth", "fourth"]);
});

test("renaming a plan's file pays for no task again, unless --fresh asks for it", async () => {
  const project = staged();
  const first = { ...plan(ask("a")), env: { SIGNALS: project.signals } };
  project.write({ "old.json": JSON.stringify(first) });
  await project.aw("run", "old.json");
  renameSync(join(project.dir, "old.json"), join(project.dir, "new.json"));
  expect(await project.aw("run", "new.json")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("name: old"),
  });

  project.write({ "other.json": JSON.stringify(plan(ask("a", { prompt: "another" }))) });
  expect((await project.aw("run", "other.json", "--dry-run")).exitCode).toBe(0);
  expect((await project.aw("run", "new.json", "--fresh", "--dry-run")).exitCode).toBe(0);

  project.write({ "new.json": JSON.stringify({ name: "old", ...first }) });
  expect(await project.json("run", "new.json")).toMatchObject({ board: "old", state: "done" });
  expect(project.trace()).toEqual(["a"]);
});
