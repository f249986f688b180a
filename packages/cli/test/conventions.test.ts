// What all commands have in common, so that one that is added cannot drift from the rest.
import { readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { makeProject } from "@aw/testkit";
import { expect, test } from "vitest";

const SHORT = {
  "--output": "-o",
  "--concurrency": "-j",
  "--slots": "-j",
  "--note": "-m",
  "--follow": "-f",
  "--prompt": "-p",
};
/** A fleet has no checkout in which a remote has a name, and a message is for whatever is at work. */
const TWO_FORMS = ["--remote", "--run"];

test("a flag is described, and is spelled the same in every command", async () => {
  const { commands } = await makeProject().json("commands");
  const [formOf, longOf] = [{}, {}];
  const aliases = commands.flatMap(({ options }) => options.flatMap(({ alias }) => alias ?? []));
  for (const { name, usage, summary, options } of commands) {
    expect(summary, name).toMatch(/^[a-z].*[^.]$/);
    const flags = options.map(({ long }) => long);
    expect(flags, name).toContain("--json");
    if (/\[board\]/.test(usage)) expect(flags, name).toContain("--board");
    for (const { long, short, description, value } of options) {
      const where = `aw ${name} ${long}`;
      expect(description, where).not.toBe("");
      expect(aliases, where).not.toContain(long);
      if (long in SHORT) expect(short, where).toBe(SHORT[long]);
      else if (short) {
        longOf[short] ??= long;
        expect([long, Object.values(SHORT).includes(short)], where).toEqual([longOf[short], false]);
      }
      formOf[long] ??= { short, value: value?.name };
      if (!TWO_FORMS.includes(long)) expect({ short, value: value?.name }, where).toEqual(formOf[long]);
      if (/timeout|-usd|-price/.test(long)) expect(value.name, where).toBe(/timeout/.test(long) ? "time" : "dollars");
      if (long === "--format") expect(value.choices, where).toContain("json");
    }
  }
});

/** What the name of a field promises of its value, if it has one. */
const PROMISES = [
  [/(^|_)at$/, (value) => new Date(value).toJSON() === value],
  [/_ms$|(^|_)usd$|_tokens$|^attempt$/, Number.isFinite],
  [/sha256$/, (value) => /^[\da-f]{64}$/.test(value)],
  [/^(commit|base|tip|tree|revision)$/, (value) => /^[\da-f]{40}$/.test(value)],
  [/^(dir|cwd)$/, isAbsolute],
  [/^(board|task|run)$/, (value) => typeof value === "string"],
  [/^schema$/, (value) => /^aw\/[a-z-]+\/v\d+$/.test(value)],
  [/^error$/, ({ code, message }) => /^[A-Z_]+$/.test(code) && /^(?!error:)./.test(message)],
  [/(^|_)(seconds|secs|duration|time|timestamp|cents)$/, () => false],
];
/** Their keys are the user's, or are ids. */
const FOREIGN = ["env", "params", "result", "set", "args"];
const BY_NAME = ["receipts", "origins", "inputs", "pass_at_k"];

function breaches(value, path = "") {
  if (typeof value !== "object" || value === null) return [];
  const isNamed = Array.isArray(value) || BY_NAME.includes(path.split(".").at(-1));
  return Object.entries(value).flatMap(([key, item]) => {
    const holds = ([name, test]) => item === null || !name.test(key) || test(item);
    const isRight = isNamed || (/^[a-z][a-z\d_]*$/.test(key) && PROMISES.every(holds));
    return [...(isRight ? [] : [`${path}.${key}`]), ...(FOREIGN.includes(key) ? [] : breaches(item, `${path}.${key}`))];
  });
}

/** They serve until they are stopped, need a model, a network or a browser, or print a document of another's form. */
const NOT_WALKED =
  /^(ui|mcp|worker|lead|pr|commands|supervisor run|permission (allow|deny)|message (inbox|ack|done)|eval (from-git|paired .*)|plan (schema|import)|(task|provider) import|provider test)$/;

/** In stages. The lines of one run together; a number ahead of a line is its exit code. */
const WALK = [
  [
    "3 run p.yaml --set myName=x",
    "task add chore --board list",
    "worktree create t",
    "pack scaffold pack",
    "eval template",
  ],
  [
    "reject b --board p",
    "task claim --board list",
    "launch slow $tree p.yaml --agent slow",
    "pack checksum pack",
    "key",
  ],
  [
    "3 run p.yaml --set myName=x",
    "task update 1 -m hm --board list",
    "steer slow hello",
    "message progress hi --run slow",
  ],
  [
    "approve b",
    "1 task done 1 --owner other --board list",
    "message watch slow --timeout 0",
    "permission list slow",
    "attach slow",
    "supervisor once",
    "124 wait slow --timeout 0",
  ],
  ["stop slow", "task done 1 --board list", "task add more --board list", "run w.js", "eval run e.yaml --unsandboxed"],
  [
    "status p",
    "status slow",
    "logs --board p",
    "logs --board w",
    "logs a",
    "logs slow",
    "diff a",
    "report p",
    "verify p",
    "blame a --board p",
    "list",
    "eval score a",
    "eval validate e.yaml",
    "eval report",
    "eval compare",
    "eval ledger",
    "review note a -m hm",
  ],
  [
    "task list --board list",
    "task ready --board list",
    "task show 1 --board list",
    "2 task claim 9 --board list",
    "plan validate p.yaml",
    "plan graph p.yaml",
    "plan template",
    "plan save w.js",
    "plan saved",
    "plan types",
    "pack validate pack",
    "pack archive pack",
    "index rebuild",
    "worktree list",
  ],
  [
    "index sync",
    "index status",
    "index query runs",
    "index sql SELECT(1)AS`one`",
    "index verify",
    "stats",
    "export p -o p.tar",
    "provider add own --base-url http://127.0.0.1:9 --keyless --model m",
    "1 subagent --agent fails -p hi",
    "2 subagent --agent none -p hi",
    "2 status --wrong",
    "2 task",
  ],
  [
    "retry a",
    "provider default own",
    "provider list",
    "config show",
    "plugins list",
    "completion bash",
    "init",
    "pin w",
    "gc --dry-run",
    "task rm 2 --board list",
    "worktree remove t",
    "doctor",
  ],
  ["1 merge p", "review accept a", "review decline b --board p -m no", "provider rm own", "rm w"],
];

test("the JSON of every command keeps to the conventions", async () => {
  const project = makeProject({
    ".gitignore": "*.tar*\npack\n",
    "p.yaml": `{params: {myName: y}, checks: ["true"], final_checks: ["true"], tasks: [{id: a, run: echo a | tee a}, {id: b, agent: fast, prompt: Go, verify: leader, depends_on: [a]}]}`,
    "w.js":
      'export const meta = { name: "w", description: "d" }; return { myField: await agent("Go", { agent: "fast" }) };',
    "e.yaml":
      "{tasks: [{id: t, prompt: Go, acceptance: [test -e out]}], arms: [{id: x, agent: fast}, {id: y, agent: fast}]}",
  });
  for (const [name, script] of Object.entries({ fast: "echo x >> out", fails: "exit 1", slow: "exec sleep 600" }))
    project.agent(name, script);
  project.git("config", "user.email", "me@example.com");

  let tree = "";
  async function walk(line) {
    const [, code = 0, words] = line.match(/^(?:(\d+) )?(.*)/);
    const { stdout, stderr, exitCode } = await project.aw("--json", ...words.replace("$tree", tree).split(" "));
    const printed = JSON.parse(stdout);
    tree ||= printed.path ?? "";
    // What this machine lacks decides how the doctor exits.
    if (words !== "doctor") expect(exitCode, `${words}: ${stderr}`).toBe(Number(code));
    expect.soft(breaches(printed), words).toEqual([]);
    if (printed.file) expect.soft(isAbsolute(printed.file), words).toBe(true);
    if (exitCode === 1 || exitCode === 2 || printed.ok === false)
      expect.soft(printed, words).toMatchObject({ ok: false, error: { code: expect.any(String) } });
  }
  try {
    for (const stage of WALK) await Promise.all(stage.map(walk));
  } finally {
    await project.aw("stop", "slow");
  }

  const walked = (name) => WALK.flat().some((line) => `${line.replace(/^\d+ /, "")} `.startsWith(`${name} `));
  const { commands } = await project.json("commands");
  expect(commands.map(({ name }) => name).filter((name) => !walked(name) && !NOT_WALKED.test(name))).toEqual([]);
}, 240_000);

test("a mistake on the command line is a sentence that leads to the right help", async () => {
  const { aw } = makeProject();
  const said = await Promise.all([aw("stauts"), aw("task", "add"), aw("run", "--fersh")]);
  expect(said.map(({ stderr }) => stderr)).toEqual([
    expect.stringMatching(/^Unknown command 'stauts'\. Did you mean .*status.*\? See "aw --help"\.$/),
    `Missing required argument 'subject'. See "aw task add --help".`,
    `Unknown option '--fersh'. Did you mean --fresh? See "aw run --help".`,
  ]);
});

test("a user's own names stay as they are in JSON, and commands agree on --board and --output", async () => {
  const project = makeProject();
  const tasks = [
    { id: "a", run: "echo hi; touch a", env: { myName: "x" } },
    { id: "b", run: "true", inputs: { myInput: "a" }, result_schema: { type: "string", minLength: 0 } },
  ];
  const validated = await project.json("plan", "validate", project.plan({ tasks }));
  expect(validated.tasks).toMatchObject([
    { id: "a", env: { myName: "x" }, timeout_ms: 3_600_000 },
    { depends_on: ["a"], inputs: { myInput: { max_bytes: 65_536 } }, result_schema: { minLength: 0 } },
  ]);

  await project.run({ checks: ["true"], tasks: tasks.slice(0, 1) });
  for (const [file, start] of [
    ["r.md", /^#/],
    ["r.html", /^<!doctype/i],
    ["r.json", /^{"schema"/],
  ]) {
    await project.aw("report", "--board", "plan", "-o", join(project.side, file));
    expect(readFileSync(join(project.side, file), "utf8")).toMatch(start);
  }
  expect(await project.json("report", "--board", "other")).toMatchObject({ exitCode: 2, error: { code: "NOT_FOUND" } });
  expect(await project.aw("merge", "plan", "--board", "other")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("different boards"),
  });
});

test("a flag's second name does the same as its first, and a refusal names the flag", async () => {
  const project = makeProject();
  project.agent("mine", "echo hi");
  for (const flag of ["--budget-usd", "--max-budget-usd"]) {
    const { stderr } = await project.aw("subagent", "--agent", "mine", "-p", "hi", flag, "1");
    expect(stderr).toMatch(/^--budget-usd: .*cannot be measured/);
  }
});
