// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are scripts.
// Scripts on a board: replay, edits, limits and control.

import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  campaign,
  claudeEnvironment,
  makeProject,
  makeRepo,
  scratch,
  startMockModel,
  until,
  waitFor,
  writeFiles,
} from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scriptStage } from "./script-stage.ts";

const waiting = (name) => JSON.stringify(waitFor(name));

test("starting over keeps the agent that a person chose", async () => {
  const project = scriptStage();
  project.agent("mine", "echo mine");
  await project.run('return agent("echo usual");', "--agent", "mine");
  expect((await project.run(undefined, "--fresh")).result).toBe("mine");
});

test("a script's edits land, its return value is the result, and running it again runs nothing", async () => {
  const project = scriptStage();
  const body = `phase("write");
    await parallel(args.files.map((file) => () => agent(say(file, "touch " + file), { label: file, checks: "ok" })));
    const seen = await agent("echo '{ \\"files\\": \\"'$(ls)'\\" }'", { phase: "read", schema: { required: ["files"] } });
    agent(say("unawaited"));
    log("saw", seen);
    return [seen.files, await agent(say("twice")), await agent(say("twice"))];`;
  const first = await project.run(body, "--args-json", '{"files":["a","b"]}', "--named-check", "ok=true");
  expect(first).toMatchObject({ exitCode: 0, state: "done", result: ["README.md a b", "twice", "twice"] });
  expect(first.stderr).toContain('saw {"files":"README.md a b"}');
  expect(first.tasks.map(({ id, group }) => `${group} ${id}`).slice(0, 3)).toEqual([
    "write a",
    "write b",
    "read read-1",
  ]);
  expect(first.task("a").checked).toBe(true);
  expect(project.news().sort()).toEqual(["a", "b", "twice", "twice", "unawaited"]);

  expect(await project.run()).toMatchObject({ exitCode: 0, result: first.result, tip: first.tip });
  expect(await project.run(`${body} // Edited.`)).toMatchObject({ exitCode: 0, result: first.result, tip: first.tip });
  expect(project.news()).toEqual([]);
  expect((await project.aw("merge")).exitCode).toBe(0);
});

const ITEMS = campaign(20, 100);

test(`a ${2 * ITEMS}-leaf script killed half-way repeats no finished leaf, and keeps its spend`, async () => {
  const project = scriptStage({ usd: 0.25 });
  const file = project.script(`const done = await pipeline([...Array(${ITEMS}).keys()],
      (n) => agent(say("a" + n, n % 10 ? ":" : "touch f" + n), { label: "a" + n }),
      (_, n) => agent(say("b" + n, n < 10 ? ":" : ${waiting("go")}), { label: "b" + n }));
    return { done: done.filter(Boolean).length, spent: budget.spent() };`);
  const child = project.start(["run", file]);
  await until(() => project.trace().filter((name) => /^b\d\d/.test(name)).length === 4);
  child.kill("SIGKILL");
  await child;
  const before = await project.status();
  const finished = before.tasks.filter(({ status }) => status === "completed").map(({ id }) => id);
  expect(before).toMatchObject({ state: "stopped", result: null, spend: { usd: finished.length * 0.25 } });
  expect(finished.length).toBeGreaterThanOrEqual(ITEMS);
  expect((await project.aw("merge")).exitCode).toBe(1);

  project.news();
  project.release("go");
  const after = await project.run();
  expect(after).toMatchObject({ exitCode: 0, result: { done: ITEMS, spent: ITEMS / 2 }, spend: { usd: ITEMS / 2 } });
  expect(after.tasks).toHaveLength(2 * ITEMS);
  const rerun = project.news();
  expect(rerun.filter((name) => finished.includes(name))).toEqual([]);
  expect(rerun).toHaveLength(2 * ITEMS - finished.length);
  expect(project.commits()).toHaveLength(ITEMS / 10);
});

test("changing a leaf that landed nothing reruns only it and what it fed, on the files that it had before", async () => {
  const project = scriptStage();
  const body = (word) => `await agent(say("early", "touch early"));
    const [look] = await parallel([() => agent(say("${word}", "ls > $SIGNALS/saw"), { label: "look" }), () => agent(say("beside"))]);
    await agent(say("fed-" + look));
    await agent(say("late", "touch late"));`;
  await project.run(body("old"));
  project.news();
  const asked = await project.run(body("new"));
  expect([asked.exitCode, asked.error.code, project.news()]).toEqual([3, "WOULD_REDO", []]);
  expect(asked.paid_work.tasks.map(({ id }) => id)).toEqual(["look", "leaf-3", "leaf-4"]);
  const status = await project.run(body("new"), "--redo");
  expect(project.news()).toEqual(["new", "fed-new"]);
  expect(project.signal("saw")).toBe("README.md\nearly\n");
  expect(project.files()).toEqual(["README.md", "early", "late"]);
  expect(status.tasks).toHaveLength(5);
  expect(status.task("look").redone_because).toBe("its call changed");
  expect(await project.run(`${body("new")} // Edited.`)).toMatchObject({ state: "done", tip: status.tip });
  expect(project.news()).toEqual([]);
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("a change that is no longer asked for leaves the branch, and only leaves that saw it run again", async () => {
  const project = scriptStage();
  const body = (
    names,
  ) => `await parallel(${JSON.stringify(names)}.map((name) => () => agent(say(name, "touch " + name))));
    return agent(say("after"));`;
  await project.run(body(["a", "b", "c"]));
  project.news();
  await project.run(body(["b", "c"]), "--redo");
  expect(project.news()).toEqual(["after"]);
  expect(project.files()).toEqual(["README.md", "b", "c"]);

  expect(await project.run("await agent(say('other')); oops()", "--redo")).toMatchObject({
    exitCode: 1,
    script: { state: "failed", shelved: ["leaf-2", "leaf-3"] },
  });
  project.news();
  expect(await project.run(body(["b", "c"]))).toMatchObject({ exitCode: 0, result: "after" });
  expect(project.news()).toEqual([]);
  expect(project.files()).toEqual(["README.md", "b", "c"]);
});

test("calls resolve in their journalled order, also around a failure that runs again", async () => {
  const project = scriptStage();
  const body = `const order = [];
    await parallel([
      async () => { await agent(say("slow", ${waiting("go")})); order.push("slow"); await agent(say("last", "touch last")) },
      async () => {
        await agent(say("bad", "exit 1")).catch(() => agent(say("fallback", "touch fallback")));
        order.push("fallback");
        await agent(say("opener", "touch $SIGNALS/go"));
      },
    ]);
    return order;`;
  expect(await project.run(body)).toMatchObject({ exitCode: 0, state: "done", result: ["fallback", "slow"] });
  project.news();
  expect(await project.run()).toMatchObject({ exitCode: 0, result: ["fallback", "slow"] });
  expect(project.news()).toEqual(["bad"]);
});

test("a failed leaf that now lands a change redoes no leaf of another branch", async () => {
  const project = scriptStage();
  const body = `await parallel([
      () => agent(say("flaky", "test -e $SIGNALS/mended || exit 1; touch flaky")).catch(() => agent(say("opener", "touch $SIGNALS/go"))),
      async () => { await agent(say("first", ${waiting("go")} + "; touch first")); await agent(say("second", "touch second")) },
    ]);`;
  await project.run(body);
  project.news();
  project.release("mended");
  expect(await project.run()).toMatchObject({ exitCode: 0, state: "done" });
  expect(project.news()).toEqual(["flaky"]);
  expect(await project.run()).toMatchObject({ exitCode: 0, state: "done" });
  expect(project.news()).toEqual([]);
});

test.each([
  ["an endless loop", "while (true) {}", /flow\.js:3 {2}It computed for 5 seconds/],
  [
    "an allocation bomb",
    "for (const all = []; ; ) all.push(new Array(1e6).fill(0));",
    /flow\.js:3 {2}It ran out of memory/,
  ],
  ["a promise that cannot settle", "await new Promise(() => {});", /flow\.js:3 {2}It waits for a promise that nothing/],
  [
    "calling agent() for ever",
    "for (;;) agent('true');",
    /flow\.js:3 {2}agent\(\): one run of a script may start 1000/,
  ],
])("%s ends with a clear error and the script's line", async (_, line, message) => {
  const status = await scriptStage().run(`await agent("true");\n${line}\nreturn 1;`);
  expect(status).toMatchObject({ exitCode: 1, state: "failed", result: null });
  expect(status.script.error.message).toMatch(message);
  expect(status.tasks).toHaveLength(1);
});

test("calls that are added at the end or removed need no consent, and other args do", async () => {
  const project = scriptStage({ usd: 1 });
  const start =
    'await agent(say(args.word, "touch a")); await agent("echo prose", { schema: {} }).catch(() => agent(say("b")));';
  await project.run(start, "--set", "word=a");
  expect((await project.run(`${start} await agent(say("c"))`)).exitCode).toBe(0);
  expect((await project.run(start)).exitCode).toBe(0);
  expect((await project.run(start, "--set", "word=z", "--dry-run")).paid_work.spend.usd).toBeGreaterThanOrEqual(2);
  expect((await project.run(start, "--set", "word=z", "--keep-completed")).exitCode).toBe(3);
  expect(project.news()).toEqual(["a", "b", "c"]);
});

test("a schema that is not valid throws at the call, and starts no leaf", async () => {
  const status = await scriptStage().run('agent("x", { schema: { type: "objekt" } }).catch(() => null)');
  expect(status.script.error.message).toMatch(/flow\.js:2 {2}agent\(\): its schema is not valid JSON Schema/);
  expect(status.tasks).toEqual([]);
});

test("the merge that is suggested after a script got past a failed leaf is accepted", async () => {
  const project = scriptStage();
  const { stdout } = await project.aw(
    "run",
    project.script('await parallel([() => agent("touch a"), () => agent("exit 1")])'),
  );
  const [, suggested] = stdout.match(/aw (merge.*?) {2}/);
  expect((await project.aw(...suggested.split(" "))).exitCode).toBe(0);
});

test("a script's error ends its live leaves", async () => {
  const project = scriptStage();
  const status = await project.run(`agent(say("slow", "touch $SIGNALS/up; sleep 600"), { label: "slow" });
    await agent(${waiting("up")} + "; exit 1", { label: "bad" });`);
  expect(status.script.error.message).toMatch(/flow\.js:3 {2}The leaf "bad" failed with SUBAGENT_FAILED/);
  expect(status.task("slow").runs).toMatchObject([{ verdict: "interrupted" }]);
});

test("a fan-out wider than its budget gives no null, and goes on when the budget is raised", async () => {
  const project = scriptStage({ usd: 1 });
  const body = "return parallel([1, 2, 3, 4, 5, 6].map((n) => () => agent(say('n' + n))))";
  const short = await project.run(body, "--budget-usd", "2", "-j", "1");
  expect(short).toMatchObject({ exitCode: 1, result: null, script: { error: { code: "BUDGET_EXHAUSTED" } } });
  const whole = await project.run(body, "--no-budget");
  expect(whole).toMatchObject({ exitCode: 0, result: ["n1", "n2", "n3", "n4", "n5", "n6"], spend: { usd: 6 } });
});

test("a script that steers by its budget takes the same way again", async () => {
  const project = scriptStage({ usd: 1 });
  const body = "let n = 0; while (budget.remaining() > 7) await agent(say('n' + ++n)); return n";
  expect((await project.run(body, "--budget-usd", "10")).result).toBe(3);
  expect(await project.run(`${body} // Edited.`)).toMatchObject({ result: 3, spend: { usd: 3 } });
});

test("a leaf can be stopped, or held and retried, while its script runs", async () => {
  const project = scriptStage();
  const file = project.script(
    `return parallel(["cut", "held", "keep"].map((label) => () => agent(say(label, ${waiting("go")}), { label })))`,
  );
  const child = project.start(["run", file, "--json"]);
  await until(() => project.trace().length === 3);
  await project.aw("stop", "cut");
  expect((await project.json("stop", "held", "--hold")).task("held").phase).toBe("held");
  await project.aw("retry", "held");
  project.release("go");
  expect(JSON.parse((await child).stdout)).toMatchObject({ state: "done", result: [null, "held", "keep"] });
});

test("a held phase parks its later leaves, and a retry lets it go on", async () => {
  const project = scriptStage();
  const file = project.script(`await agent(say("first", ${waiting("go")})); phase("Second part");
    return parallel([1, 2].map((n) => () => agent(say("n" + n))))`);
  const child = project.start(["run", file]);
  await project.traced("first");
  await project.aw("stop", "--hold", "--phase", "Second part");
  project.release("go");
  expect(await child).toMatchObject({ exitCode: 3, stdout: expect.stringContaining("aw retry --phase 'Second part'") });
  expect(project.news()).toEqual(["first"]);
  expect(await project.json("retry", "--phase", "Second part")).toMatchObject({ exitCode: 0, result: ["n1", "n2"] });
  project.news();
  await project.json("retry", "--phase", "Second part");
  expect(project.news().sort()).toEqual(["n1", "n2"]);
});

test("stopping a phase fails its running and its queued leaves", async () => {
  const project = scriptStage();
  const file = project.script(
    `phase("wide"); return parallel([1, 2, 3].map((n) => () => agent(say("n" + n, ${waiting("go")}))))`,
  );
  const child = project.start(["run", file, "-j", "1", "--json"]);
  await project.traced("n1");
  await project.aw("stop", "--phase", "wide");
  expect(JSON.parse((await child).stdout).result).toEqual([null, null, null]);
  expect(project.news()).toEqual(["n1"]);
  project.release("go");
  expect((await project.run()).result).toEqual(["n1", "n2", "n3"]);
});

test("retrying a leaf whose result the running script has used starts the script again, with the new result", async () => {
  const project = scriptStage();
  const file =
    project.script(`const n = await agent("echo >> $SIGNALS/n; wc -l < $SIGNALS/n | tr -d ' ' | tee count", { label: "count" });
    return agent(say("saw" + n, ${waiting("go")}));`);
  const child = project.start(["run", file, "--json"]);
  await project.traced("saw1");
  await project.aw("retry", "count");
  await project.traced("saw2");
  project.release("go");
  expect(JSON.parse((await child).stdout)).toMatchObject({ result: "saw2", tasks: [{ id: "count" }, {}] });
  expect([project.landed("count"), project.commits()]).toEqual(["2", ["count"]]);
});

test("a saved workflow runs by name, and a script can call it or a file beside it, one level deep", async () => {
  const project = scriptStage();
  const child = (body) => `const meta = { name: "greet", description: "Says hello" };\n${body}`;
  const outside = scratch();
  writeFiles(outside, { "far.js": child("return 1") });
  writeFiles(project.side, {
    "greet.js": child('return agent("echo hello " + args.who)'),
    "deep.js": child('workflow("greet")'),
  });
  await project.aw("plan", "save", join(project.side, "greet.js"));
  expect((await project.json("plan", "saved")).workflows).toMatchObject([{ name: "greet", description: "Says hello" }]);
  expect((await project.json("run", "greet", "--set", "who=you")).result).toBe("hello you");

  const { result } =
    await project.run(`const tell = (path) => (async () => workflow(path, { who: "me" }))().catch(({ message }) => message);
    return Promise.all(["greet", "greet.js", "deep.js", "${outside}/far.js"].map(tell))`);
  expect(result).toEqual([
    "hello me",
    "hello me",
    expect.stringMatching(/one level/),
    expect.stringMatching(/no script/),
  ]);
});

test("a leaf that breaks the final checks is redone, and if it breaks them again the board fails", async () => {
  const project = scriptStage();
  const settings = project.plan({ final_checks: ["test ! -e bad"], named_checks: { ok: "true" } });
  const status = await project.run('return agent(say("x", "touch bad"), { checks: "ok" })', "--settings", settings);
  expect(status).toMatchObject({ exitCode: 1, state: "failed", final_checks: { state: "failed" } });
  expect(project.news()).toEqual(["x", "x"]);
});

test("an agent that is not installed fails the script, and is never a null", async () => {
  const project = scriptStage();
  project.configure('[agents.gone]\nkind = "command"\ncommand = ["no-such-agent"]\nsandbox = "off"');
  const status = await project.run('return parallel([() => agent("x", { agent: "gone" })])');
  expect(status).toMatchObject({ exitCode: 1, result: null });
  expect(status.script.error.message).toMatch(/no-such-agent is not on PATH/);
});

test("a finished script runs again when a script that it calls is edited", async () => {
  const project = scriptStage();
  for (const n of [1, 2]) {
    writeFiles(project.side, { "child.js": `const meta = { name: "child", description: "Counts" }; return ${n}` });
    expect((await project.run('return workflow("child.js")')).result).toBe(n);
  }
});

test("a mistaken script is refused before any board is made", async () => {
  const project = scriptStage();
  expect((await project.json("plan", "validate", project.script("return 1"))).meta.name).toBe("plan");
  for (const command of [["plan", "validate"], ["run"]]) {
    const { exitCode, stderr } = await project.aw(...command, project.script("return (;"));
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/flow\.js:2:9 {2}syntax error/)]);
  }
  expect((await project.json("plan", "graph", project.script("return 1"))).error.message).toMatch(/is a script/);
  expect((await project.run("return 1", "--args-json", "{oops")).error.message).toMatch(/takes JSON/);
  expect(existsSync(join(project.home, "boards"))).toBe(false);
});

test("the real claude, on the default provider, is held to a leaf's own cap", async () => {
  const mock = await startMockModel([
    { tool: "Read", input: { file_path: "README.md" }, usage: { input: 100_000, output: 0 } },
  ]);
  const project = makeProject(undefined, { env: claudeEnvironment({ url: "http://127.0.0.1:1" }) });
  project.configure(`[providers.acme]\nbase_url = "${mock.url}"\ndefault_model = "acme-large"\nsecret_backend = "none"
prices = { input = 1, output = 1 }\n[agents.claude]\nkind = "claude"\nsandbox = "off"`);
  writeFiles(project.side, {
    "cap.js": `const meta = { name: "cap", description: "Loops" };
      return agent("Go on for ever.", { max_budget_usd: 0.15, tools: ["Read"] }).catch(({ code }) => code)`,
  });
  const status = await project.json("run", join(project.side, "cap.js"));
  expect(status).toMatchObject({ result: "BUDGET_EXHAUSTED", tasks: [{ agent: "claude@acme", runs: [{}] }] });
  const offered = mock.requests.flatMap(({ body }) => body?.tools ?? []).map(({ name }) => name);
  expect([offered.includes("Read"), offered.includes("Write")]).toEqual([true, false]);
});

test("the flaky-tests example finds, fixes and reports a test, with the real claude", async () => {
  const verdict = (input) => ({ tool: "StructuredOutput", input, times: 100 });
  const mock = await startMockModel([
    { when: "tool_result", text: "Done.", times: 100 },
    { when: "Make the test", tool: "Write", input: { file_path: "test/steady.js", content: "// Waits.\n" } },
    { when: "List the test files", ...verdict({ files: ["test/a.js", "test/b.js"] }) },
    { when: "test/a.js", ...verdict({ failures: 2, cause: "It sleeps." }) },
    verdict({ failures: 0, cause: "" }),
  ]);
  const project = makeProject(undefined, { env: claudeEnvironment(mock) });
  project.configure('[agents.claude]\nkind = "claude"\nsandbox = "off"');
  const file = join(process.cwd(), "examples/flaky-tests/flaky.js");
  const status = await project.json("run", file, "--set", "fix=yes", "--named-check", "test=test -f test/steady.js");
  expect(status.result, status.stderr).toEqual({
    ...{ steady: 1, broken: [], unknown: [] },
    flaky: [{ file: "test/a.js", failures: 2, runs: 10, cause: "It sleeps.", fixed: true }],
  });
  expect(project.files("aw/flaky-tests")).toContain("test/steady.js");
});

test("the type declarations accept the example, and catch a mistyped option", async () => {
  const { dir } = makeRepo({
    "workflow.d.ts": (await makeProject().aw("plan", "types")).stdout,
    "bad.js": 'export const meta = {};\nawait agent("a", { lable: "x" });',
  });
  const flags = "--noEmit --allowJs --checkJs --skipLibCheck --target es2022 --module es2022 --types node".split(" ");
  const files = [join(dir, "workflow.d.ts"), join(dir, "bad.js"), "examples/flaky-tests/flaky.js"];
  const { stdout } = await execa("node_modules/.bin/tsc", [...flags, ...files], { reject: false });
  // TypeScript has no way to allow the top-level return.
  const errors = stdout.match(/^\S.*/gm).filter((line) => !line.includes("TS1108"));
  expect(errors).toEqual([expect.stringMatching(/bad\.js\(2/)]);
});
