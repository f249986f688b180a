import { existsSync } from "node:fs";
import { join } from "node:path";
import { errorCodes, hasProgram, makeProject, note, runFile, waitFor, writeFiles } from "@aw/testkit";
import { describe, expect, test } from "vitest";

const HOSTILE = `a $(touch "$SIGNALS/pwned") \`touch "$SIGNALS/pwned"\` 'q' "d" \\ {{ item }} $&\nsecond line`;
const emit = (value) => ["node", "-e", `console.log(${JSON.stringify(JSON.stringify(value))})`];
const OBJECT = { type: "object" };
const ids = (tasks) => tasks.map(({ id }) => id);

describe("results and inputs", () => {
  test("a value reaches a command, a check and a prompt unharmed, and is sealed into the contract", async () => {
    const project = makeProject();
    project.agent("scribe", "cat > prompt.txt");
    const inputs = { text: { from: "make", pointer: "/a~1b/0" }, whole: "make" };
    const result = await project.run({
      tasks: [
        { id: "make", run: emit({ "a/b": [HOSTILE] }), result_schema: OBJECT },
        {
          id: "use",
          inputs,
          run: 'printf %s "$AW_INPUT_TEXT" > variable; cp "$AW_INPUTS/text" file',
          checks: ['cmp file "$AW_INPUTS/text"'],
        },
        { id: "tell", inputs, agent: "scribe", verify: "auto", prompt: "Use <{{ inputs.text }}>." },
      ],
    });
    expect(result.state).toBe("done");
    expect([project.landed("variable"), project.landed("file")]).toEqual([HOSTILE, HOSTILE]);
    expect(project.landed("prompt.txt")).toContain(`Use <${HOSTILE}>.`);
    expect(project.landed("prompt.txt")).toContain("## The input whole, from make");
    expect(project.signal("pwned")).toBeUndefined();

    const [run] = result.task("use").runs;
    const source = result.task("make").runs[0].id;
    expect(JSON.parse(runFile(run, "contract.json")).inputs.text).toMatchObject({ from: "make", runs: [source] });
    expect((await project.aw("verify", "plan")).exitCode).toBe(0);
    writeFiles(run.dir, { "inputs/other": "x" });
    expect((await project.aw("verify", "plan")).exitCode).toBe(1);
  });

  test.skipIf(!hasProgram("bwrap"))("a sandboxed agent can read its inputs and cannot write them", async () => {
    const project = makeProject();
    project.agent("boxed", 'cp "$AW_INPUTS/n" n; ! touch "$AW_INPUTS/more"', "required");
    const tasks = [
      { id: "make", run: "echo 42" },
      { id: "use", agent: "boxed", verify: "auto", prompt: "Go.", inputs: { n: "make" } },
    ];
    expect((await project.run({ tasks })).state).toBe("done");
    expect(project.landed("n")).toBe("42");
  });

  test("a result that breaks its schema fails the task, and the retry is told why", async () => {
    const project = makeProject();
    project.agent("slow-learner", `grep -q "must be integer" && echo '{"n": 1}' || echo '{"n": "one"}'`);
    writeFiles(project.side, {
      "typed.yaml": `tasks:
  - { id: command, run: echo '[]', result_schema: { type: array, minItems: 1 } }
  - id: agent
    agent: slow-learner
    prompt: Count.
    verify: auto
    changes: none
    result_schema: { properties: { n: { type: integer } }, additionalProperties: false }
`.replace("echo '[]'", `"echo []"`),
    });
    const result = await project.json("run", join(project.side, "typed.yaml"));
    expect(errorCodes(result.task("command"))).toEqual(["RESULT_INVALID"]);
    expect(errorCodes(result.task("agent"))).toEqual(["SUBAGENT_FAILED", null]);
  });

  test.each([
    ["a missing value", { pointer: "/nope" }, "has nothing at /nope"],
    ["an inherited property", { pointer: "/constructor" }, "has nothing at /constructor"],
    ["a value past its cap", { pointer: "/text", max_bytes: 3 }, 'past its "max_bytes" of 3'],
    ["a NUL", { pointer: "/nul" }, "holds a NUL"],
  ])("%s fails the task before anything starts", async (_, binding, message) => {
    const project = makeProject();
    const result = await project.run({
      tasks: [
        { id: "make", run: emit({ text: "long enough", nul: "a\0b" }) },
        { id: "use", run: note(), retries: 2, inputs: { value: { from: "make", ...binding } } },
        {
          id: "relaxed",
          run: "! printenv AW_INPUT_V",
          inputs: { v: { from: "make", pointer: "/x", required: false } },
        },
      ],
    });
    expect(errorCodes(result.task("use"))).toEqual(["INPUT_INVALID"]);
    expect(result.task("use").error.message).toContain(message);
    expect([result.task("relaxed").phase, project.trace()]).toEqual(["completed", []]);
  });

  test.each([
    [{ run: "echo {{ item }}", for_each: ["a"] }, 'Write "$AW_ITEM"'],
    [{ run: "true", inputs: { x: "b2" } }, 'depends on "b2", which does not exist'],
    [{ run: "true", inputs: { x: { from: "b", pointer: "x" } } }, 'starts with "/"'],
    [{ run: "true", result_schema: { type: "thing" } }, "is not valid JSON Schema"],
    [{ prompt: "{{ inputs.y }}", inputs: { x: "b" } }, "has no {{ inputs.y }}"],
    [{ run: "true", for_each: { glob: "*", from: "b" } }, 'either "glob", or "from"'],
    [{ run: "true", review: "nobody" }, 'unknown agent "nobody"'],
  ])("%j is refused", async (task, message) => {
    const project = makeProject();
    const plan = project.plan({
      tasks: [
        { id: "a", ...task },
        { id: "b", run: "true" },
      ],
    });
    const { exitCode, stderr } = await project.aw("plan", "validate", plan);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

test("parameters that would share a variable are refused", async () => {
  const plan = { params: { "dry-run": "yes", DRY_RUN: "no" }, tasks: [{ id: "a", run: 'echo "$AW_PARAM_DRY_RUN"' }] };
  expect((await makeProject().run(plan)).error.message).toContain("would both be $AW_PARAM_DRY_RUN");
});

test("parameters reach prompts and variables, and a new value redoes only the tasks that could have used it", async () => {
  const project = makeProject();
  project.agent("scribe", `${note()}; head -1 > "$AW_TASK_ID"`);
  const plan = {
    params: { version: null, name: "left-pad" },
    defaults: { agent: "scribe", verify: "auto" },
    tasks: [
      { id: "bump", prompt: "Bump {{ params.name }} to {{ params.version }}." },
      { id: "read", prompt: "Read about {{ params.name }}." },
      { id: "note", run: `${note()}; printf %s "$AW_PARAM_VERSION" > version` },
    ],
  };
  expect((await project.run(plan)).error.message).toContain("--set version=VALUE");
  expect((await project.run(plan, "--set", "verison=2")).error.message).toContain('Did you mean "version"?');
  await project.run(plan, "--set", "version=$(1=1)");
  expect([project.landed("bump"), project.landed("version")]).toEqual(["Bump left-pad to $(1=1).", "$(1=1)"]);

  expect((await project.aw("run", "--board", "plan")).exitCode).toBe(0);
  await project.run(plan, "--set", "version=2", "--redo");
  expect(project.trace().slice(3).sort()).toEqual(["bump", "note"]);
  expect(project.landed("bump")).toBe("Bump left-pad to 2.");
});

describe("for_each", () => {
  const append = `${note()}; echo edited >> "$AW_ITEM"`;

  test("file names pass through a glob unharmed, and each item may change only its own file", async () => {
    const names = [`src/${HOSTILE.replaceAll("/", "")}.js`, "src/[id].js", "src/i.js", "src/é ü.js"];
    const project = makeProject({ ...Object.fromEntries(names.map((name) => [name, ""])), "src/skip.js": "" });
    const for_each = { glob: ["src/*.js", "!src/skip.js"] };
    const run = 'echo edited >> "$AW_ITEM"; test "$AW_ITEM" != "src/[id].js" || echo more >> src/i.js';
    const result = await project.run({ concurrency: 1, tasks: [{ id: "fix", for_each, scope: "{{ item }}", run }] });
    const failed = result.task("fix").children.filter(({ error }) => error);
    expect(failed).toMatchObject([{ id: "fix/src/[id].js", error: { code: "SCOPE_VIOLATION" } }]);
    expect([result.state, result.task("fix").phase]).toEqual(["failed", "failed"]);
    expect(names.map(project.landed)).toEqual(["edited", "", "edited", "edited"]);
    expect(project.signal("pwned")).toBeUndefined();
  });

  test("it fans out over a result, holds no slot, and gives its dependents the list of its items' results", async () => {
    const project = makeProject();
    project.agent(
      "echo",
      `node -e 'console.log(JSON.stringify([process.env.AW_ITEM, fs.readFileSync(0, "utf8").split("\\n")[0]]))'`,
    );
    const items = [{ id: "x", n: 1 }, { id: "x", n: 2 }, HOSTILE];
    const result = await project.run({
      concurrency: 1,
      tasks: [
        { id: "find", run: emit({ items }) },
        {
          ...{ id: "each", for_each: { from: "find", pointer: "/items" }, result_schema: { type: "array" } },
          ...{ agent: "echo", prompt: "n={{ item.n }}", changes: "none", verify: "auto" },
        },
        { id: "none", for_each: { from: "empty" }, run: "false" },
        { id: "empty", run: "echo []" },
        { id: "sum", inputs: { all: "each" }, depends_on: "none", run: 'cp "$AW_INPUTS/all" all.json' },
      ],
    });
    expect([result.state, ids(result.tasks)]).toEqual(["done", ["find", "each", "none", "empty", "sum"]]);
    expect(ids(result.task("each").children).slice(0, 2)).toEqual(["each/x", "each/x~2"]);
    expect(JSON.parse(project.landed("all.json"))).toEqual([
      ['{"id":"x","n":1}', "n=1"],
      ['{"id":"x","n":2}', "n=2"],
      [HOSTILE, "n="],
    ]);
    expect((await project.aw("verify", "plan")).exitCode).toBe(0);
  });

  test("editing the list runs only the new items, and takes the dropped ones off the branch", async () => {
    const project = makeProject();
    const plan = (for_each) => ({
      tasks: [
        { id: "each", for_each, run: append },
        { id: "after", depends_on: "each", run: note() },
      ],
    });
    await project.run(plan(["a", "b", "c"]));
    const result = await project.run(plan(["d", "c", "a"]));
    expect(project.trace().slice(4)).toEqual(["each/d", "after"]);
    expect(ids(result.task("each").children)).toEqual(["each/d", "each/c", "each/a"]);
    expect(project.files()).toEqual(["README.md", "a", "c", "d"]);
    await project.run({ tasks: [{ id: "after", run: "true" }] });
    expect(project.files()).toEqual(["README.md"]);
  });

  test("retrying one item redoes it and what follows the fan-out, even where the items renamed the files", async () => {
    const project = makeProject({ "a.js": "a", "b.js": "b" });
    const run = `${note()}; git mv "$AW_ITEM" "\${AW_ITEM%.js}.ts"`;
    await project.run({
      tasks: [
        { id: "ts", for_each: "*.js", run },
        { id: "after", depends_on: "ts", run: note() },
      ],
    });
    expect((await project.json("retry", "ts/a.js")).state).toBe("done");
    expect(project.trace().slice(3)).toEqual(["ts/a.js", "after"]);
    expect((await project.json("retry", "ts")).state).toBe("done");
    expect([project.trace().length, project.files()]).toEqual([8, ["a.ts", "b.ts"]]);
  });

  test("retrying one item also runs those that the glob has gained, so that what follows the fan-out lands", async () => {
    const project = makeProject({ "a.js": "a" });
    const tasks = [
      { id: "each", for_each: "*.js", run: `${note()}; touch "$AW_ITEM.done"` },
      { id: "after", depends_on: "each", run: `${note()}; touch after` },
    ];
    await project.run({ tasks });
    project.write({ "b.js": "b" });
    project.git("add", "b.js");
    project.git("commit", "-m", "Add b");
    await project.run({ tasks }, "--onto", "HEAD");
    expect((await project.json("retry", "each/a.js")).state).toBe("done");
    expect(project.files()).toEqual(expect.arrayContaining(["a.js.done", "b.js.done", "after"]));
  });

  test.each(["diff", "logs", "verify"])("aw %s of a fan-out says to name an item", async (command) => {
    const project = makeProject();
    await project.run({ tasks: [{ id: "each", for_each: ["x"], run: "touch x" }] });
    expect((await project.aw(command, "each")).stderr).toContain('such as "each/x"');
  });

  test("retrying a failed fan-out runs only its failed items", async () => {
    const project = makeProject();
    const run = `${note()}; test "$AW_ITEM" = a || test -e "$SIGNALS/fixed"`;
    expect((await project.run({ tasks: [{ id: "each", for_each: ["a", "b"], run }] })).exitCode).toBe(1);
    expect((await project.aw("status")).stdout).toMatch(/failed +each\/b/);
    project.release("fixed");
    expect((await project.json("retry", "each")).state).toBe("done");
    expect(project.trace().slice(2)).toEqual(["each/b"]);
  });

  test("after kill -9 no finished item runs again", async () => {
    const project = makeProject();
    const run = `${append}; test "$AW_ITEM" != c || { ${waitFor("go")}; }`;
    const engine = project.start([
      "run",
      project.plan({ concurrency: 1, tasks: [{ id: "each", for_each: [..."abcd"], run }] }),
    ]);
    await project.traced("each/c");
    engine.kill("SIGKILL");
    await engine;
    project.release("go");
    expect((await project.run()).state).toBe("done");
    expect(project.trace()).toEqual([..."abccd"].map((item) => `each/${item}`));
  });

  test.each([
    ["lib/*.js", "No committed file matches lib/*.js"],
    [{ from: "find", pointer: "/n" }, "has no list at /n"],
  ])("%j gives no items, which fails the fan-out and blocks what follows", async (for_each, message) => {
    const project = makeProject();
    const tasks = [
      { id: "find", run: emit({ n: 1 }) },
      { id: "each", for_each, run: "true" },
      { id: "after", depends_on: "each", run: "true" },
    ];
    for (const result of [await project.run({ tasks }), await project.run()]) {
      expect([result.exitCode, result.task("after").phase]).toEqual([1, "blocked"]);
      expect(result.task("each").error).toMatchObject({
        code: "INPUT_INVALID",
        message: expect.stringContaining(message),
      });
    }
  });
});

test("--only runs a task and what it waits for, and nothing else", async () => {
  const project = makeProject();
  const tasks = [
    { id: "a", run: note() },
    { id: "each", depends_on: "a", for_each: ["x", "y"], run: note() },
    { id: "other", run: note() },
  ];
  expect((await project.run({ tasks }, "--only", "othr")).error.message).toContain('Did you mean "other"?');
  expect(existsSync(join(project.signals, "trace"))).toBe(false);
  const actions = async (...args) =>
    (await project.run({ tasks }, "--dry-run", ...args)).tasks.map(({ id, action }) => `${action} ${id}`).join(", ");
  expect(await actions("--only", "each/y")).toBe("run a, run each, wait each/x, run each/y, wait other");
  expect((await project.run({ tasks }, "--only", "each/y")).exitCode).toBe(0);
  expect(await actions()).toBe("keep a, run each, run each/x, keep each/y, run other");
  expect((await project.run({ tasks }, "--only", "each/z")).exitCode).toBe(2);
  expect((await project.run({ tasks }, "--only", "each")).exitCode).toBe(0);
  expect(project.trace()).toEqual(["a", "each/y", "each/x"]);
});

test("an edit of a fan-out asks before it redoes agents' items, and --keep-completed spares them", async () => {
  const project = makeProject();
  project.agent("claude", `${note()}; touch "$AW_ITEM"`);
  const plan = (prompt, for_each) => ({ tasks: [{ id: "each", prompt, for_each, verify: "auto" }] });
  await project.run(plan("Old.", ["a"]));
  expect((await project.run(plan("Old.", ["a", "b"]))).exitCode).toBe(0);
  const edited = plan("New.", ["a", "b", "c"]);
  expect((await project.run(edited)).paid_work.tasks.map(({ id }) => id)).toEqual(["each/a", "each/b"]);
  expect((await project.run(edited, "--keep-completed")).exitCode).toBe(0);
  expect(project.trace()).toEqual(["each/a", "each/b", "each/c"]);
});

test("editing one task of a finished 20-task plan reruns it, its dependents, and what no longer lands", async () => {
  const project = makeProject();
  const write = (id, extra = {}) => ({ id, run: `${note()}; echo ${id} > ${id}`, ...extra });
  const plan = (file) => ({
    concurrency: 1,
    tasks: [
      { id: "edited", run: `${note()}; echo x > ${file}` },
      write("child", { depends_on: "edited" }),
      write("grandchild", { depends_on: "child" }),
      { id: "leaning", run: `${note()}; if [ -e old ]; then echo more >> old; else touch alone; fi` },
      ...Array.from({ length: 16 }, (_, n) => write(`t${n}`)),
    ],
  });
  await project.run(plan("old"));
  expect((await project.run(plan("new"))).state).toBe("done");
  expect(project.trace().slice(20).sort()).toEqual(["child", "edited", "grandchild", "leaning"]);
  expect(project.files()).toEqual(expect.arrayContaining(["new", "alone", "t15"]));
  expect(project.files()).not.toContain("old");
});
