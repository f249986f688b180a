import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { loadConfig, loadPlan, parseDuration, planJsonSchema } from "@aw/engine";
import { scratch, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

function load(content, files = {}) {
  const dir = scratch();
  writeFiles(dir, { "plan.yaml": content, ...files });
  return loadPlan(join(dir, "plan.yaml"), loadConfig(join(dir, "config.toml")));
}

const CLEAN = `checks: [npm test]
tasks:
  - id: "1"
    run: |
      echo é
      echo two
  - id: b
    prompt: Do it.
    verify: leader
    depends_on: ["1"]
`;

test.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["a BOM", `\ufeff${CLEAN}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["blank lines and document marks", `\n\n---\n${CLEAN.replace("tasks:", "\ntasks:\n")}...\n`],
  ["numbers as ids", CLEAN.replaceAll('"1"', "1")],
  ["one item for a list", CLEAN.replace("[npm test]", "npm test").replace('["1"]', "1")],
  ["capitals", CLEAN.replace("tasks", "Tasks").replace("verify: leader", "VERIFY: Leader")],
  ["keys with no value", `${CLEAN}    scope:\ncopy:\n`],
])("a plan with %s is the same plan", (_, content) => {
  expect(load(content).digest).toBe(load(CLEAN).digest);
});

test("values stay the text that was typed", () => {
  const { tasks, settings } = load(
    "env: { A: 010, B: no, C: }\ntasks: [{ id: 1.10, run: true }, { id: 1.1, run: [sleep, 1] }]",
  );
  expect(tasks).toMatchObject([
    { name: "1.10", work: { command: "true" } },
    { name: "1.1", work: { command: ["sleep", "1"] } },
  ]);
  expect(settings.env).toEqual({ A: "010", B: "no", C: "" });
});

test("defaults depend on the kind of task and on its checks", () => {
  const { tasks } = load(
    "tasks: [{ id: a, run: x }, { id: b, prompt_file: b.md }, { id: c, prompt: x, checks: [y] }, { id: d, gate: x }]",
    { "b.md": "\ufeffline\r\nline\r\n" },
  );
  expect(tasks).toMatchObject([
    { verify: "auto", changes: "optional", retries: 0 },
    { verify: "leader", changes: "required", retries: 1, work: { agent: "claude", prompt: "line\nline" } },
    { verify: "checks" },
    { verify: "leader" },
  ]);
});

test.each([
  ["", /1:1 +the file is empty/],
  ["tasks: [{name: a, command: x, needs: []}]", /mean "id".*mean "run".*mean "depends_on"/s],
  ["{budget: 5, tasks: [{id: a, run: x}]}", /"budget" must be a table.* The keys are usd, tokens/],
  ["- id: a", /1:1 +the file must be a table/],
  ["name: x", /"tasks" is missing/],
  ["checks:\n  - ! grep TODO x", /2:5 .*leading "!".*quotes/],
  ["tasks:\n  - { id: a, run: x, scope: [!test/**] }", /2:30 .*leading "!".*quotes/],
  ["tasks:\n  - id: a\n    prompt: Fix issue #12 now", /3:23 .*"#" for a comment.*quotes/],
  ["```yaml\ntasks: []\n```", /Markdown fence/],
  ["tasks: []", /1:8 +"tasks" is empty/],
  ["tasks:\n\t- id: a", /2:\d+ +this is not valid YAML/],
  ["tasks:\n  - id: a\n    run: x\n    run: y", /4:\d+ .*duplicated/],
  ["tasks:\n  - id: a\n    run: x\n    Run: y", /different letter case/],
  ["tasks:\n  - id: a", /2:9 +task "a" has nothing to do/],
  ["tasks:\n  - id: a\n    run: x\n    prompt: y", /both "prompt" and "run"/],
  ["tasks:\n  - id: a\n    gate: x\n    retries: 2", /4:14 .*"retries" does not apply/],
  ["tasks:\n  - id: a\n    run: x\n    verify: checks", /4:13 .*has none/],
  ["tasks:\n  - id: a\n    run: x\n    verify: chekcs", /4:13 .*Did you mean "checks"/],
  ["tasks:\n  - id: a\n    run: x\n    timeout: 1,5h", /4:14 +"timeout" must be a time/],
  ["tasks:\n  - id: a\n    run: x\n    retries: many", /4:14 +"retries" must be a/],
  ["tasks:\n  - id: a\n    run: x\n    checks:\n      - echo a: b", /5:9 .*Put it in quotes/],
  ["tasks:\n  - id: a\n    run: x\n    depends_on: a", /cycle: a → a/],
  ["tasks:\n  - id: a\n    run: x\n    depends_on: b, c", /Write a list as \[b, c\]/],
  ["tasks:\n  - id: a\n    prompt_file: no.md", /3:18 .*no\.md does not exist/],
  [
    "defaults: { agent: nobody }\ntasks: [{ id: a, prompt: x }, { id: b, prompt: x }]",
    /^[^\n]*1:20 +unknown agent[^\n]*$/,
  ],
  ["setup: { run: x, input: [y] }\ntasks: [{ id: a, run: x }]", /1:18 .*Did you mean "inputs"/],
  ["copy: [../secret]\ntasks: [{ id: a, run: x }]", /1:8 .*inside the repository/],
  ["env: [A=1]\ntasks: [{ id: a, run: x }]", /1:7 .*name of a variable/],
  [Buffer.from("tasks: [{ id: é, run: x }]", "latin1"), /Save it as UTF-8/],
])("%j is refused with its place and cure", (content, message) => {
  expect(() => load(content)).toThrow(message);
});

test("an alias bomb and a huge file are refused without being expanded or read", () => {
  const levels = [..."abcdefghijkl"].map(
    (name, n, names) => `${name}: &${name} [${Array(9).fill(n ? `*${names[n - 1]}` : "x")}]`,
  );
  expect(() => load(levels.join("\n"))).toThrow(/aliases expand past the limit/);

  const dir = scratch();
  writeFiles(dir, { "huge.yaml": "" });
  truncateSync(join(dir, "huge.yaml"), 2 ** 32);
  expect(() => loadPlan(join(dir, "huge.yaml"), loadConfig(join(dir, "none")))).toThrow(/limit of 32 MiB/);
});

test("anchors and merge keys work", () => {
  const { tasks } = load("tasks:\n  - &a { id: a, run: x, retries: 3 }\n  - { <<: *a, id: b }");
  expect(tasks[1]).toMatchObject({ name: "b", retries: 3 });
});

test("a chain deeper than the call stack loads", () => {
  const tasks = Array.from({ length: 20_000 }, (_, id) => ({ id, run: "x", depends_on: id < 19_999 ? [id + 1] : [] }));
  expect(load(JSON.stringify({ tasks })).tasks).toHaveLength(20_000);
});

test.each([
  ["My Plan!", "my-plan"],
  ["../../etc", "etc"],
  ["v1.2.lock", "v1.2-lock"],
  ["修复 日期", "修复-日期"],
])("the name %j becomes %j", (name, slug) => {
  expect(load(JSON.stringify({ name, tasks: [{ id: "a", run: "x" }] })).name).toBe(slug);
});

test.each([
  ["90", 90_000],
  ["1h30m", 5_400_000],
  ["2 Minutes", 120_000],
  ["0s", undefined],
  ["5x", undefined],
  ["30d", undefined],
])("the duration %j is %j ms", (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test("the published JSON Schema is the one that the code gives", () => {
  expect(JSON.parse(readFileSync(new URL("../plan.schema.json", import.meta.url), "utf8"))).toEqual(planJsonSchema());
});
