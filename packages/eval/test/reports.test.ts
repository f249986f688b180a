import { accountOf, csvOf, htmlOf, markdownOf, parseJunit, reportOn } from "@aw/eval";
import { scratch, writeFiles } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { trialOf } from "./trials.ts";

function runOf(id, { agent = "own", session = id, usd = null, input = null, reserved = null }) {
  const usage = input && { input_tokens: input, output_tokens: 1, cache_read_tokens: 50, cache_write_tokens: 5 };
  return {
    id,
    contract: { agent: { name: agent }, limits: { usd: reserved } },
    outcome: { work: { session_id: session, cost_usd: usd, usage } },
  };
}

test("billed, estimated and unknown cost stay apart, cached tokens too, and every retry counts", () => {
  const lineage = [
    runOf("failed", { usd: 1, input: 10 }),
    runOf("priced", { agent: "cheap", usd: 0.25, input: 20 }),
    runOf("killed", { reserved: 2 }),
    runOf("silent", {}),
  ];
  expect(accountOf(lineage, ["cheap"])).toEqual({
    cost: { billed_usd: 1, estimated_usd: 2.25, unknown_runs: 1 },
    tokens: { input: 30, output: 2, cache_read: 100, cache_write: 10 },
  });
  expect(accountOf([runOf("silent", {})], [])).toEqual({
    cost: { billed_usd: null, estimated_usd: null, unknown_runs: 1 },
    tokens: null,
  });
});

test("a conversation that was resumed is counted once, by its last report", () => {
  const runs = [{ usd: 1, input: 10 }, { reserved: 5 }, { usd: 3, input: 30 }].map((run, n) =>
    runOf(`r${n}`, { ...run, session: "s" }),
  );
  expect(accountOf(runs, [])).toMatchObject({
    cost: { billed_usd: 3, estimated_usd: null, unknown_runs: 0 },
    tokens: { input: 30 },
  });
});

const costing = (billed_usd, estimated_usd = null, unknown_runs = 0) => ({ billed_usd, estimated_usd, unknown_runs });

test("the cost of a solved task includes the failures, and is not given where some cost is unknown", () => {
  const { arms } = reportOn("e", [
    trialOf({ cost: costing(1) }),
    trialOf({ cost: costing(2, 4), verdict: "fail", repetition: 2 }),
    trialOf({ cost: costing(3), verdict: "invalid", repetition: 3 }),
    trialOf({ arm: "b", cost: costing(1, null, 1) }),
  ]);
  expect(arms).toMatchObject([
    { pass_rate: 0.5, invalid: 1, pass_at_k: { 1: 0.5, 2: 1 }, cost_per_solved: { billed_usd: 6, estimated_usd: 4 } },
    { cost_per_solved: null },
  ]);
});

test("the plot places each arm by its pass rate and cost, and names those that have no cost", () => {
  const report = reportOn("e", [
    trialOf({ arm: "dear", cost: costing(4) }),
    trialOf({ arm: "cheap", cost: costing(null, 1), verdict: "fail" }),
    trialOf({ arm: "silent" }),
  ]);
  const [html, markdown] = [htmlOf(report), markdownOf(report)];
  const [dear, cheap, ...others] = [...html.matchAll(/<circle class="(\w+)" cx="(\d+)" cy="(\d+)"/g)].map(
    ([, kind, x, y]) => ({ kind, x: +x, y: +y }),
  );
  expect([dear.kind, cheap.kind, others]).toEqual(["billed", "estimated", []]);
  expect([dear.x > cheap.x, dear.y < cheap.y]).toEqual([true, true]);
  for (const page of [html, markdown]) expect(page).toMatch(/Not shown.*: silent\./);
  expect(markdown).toMatch(/^100% \| {40}A$.*^ {2}0% \| {10}B$.*^ {6}\$0 {8}\$1 /ms);
  expect(markdown).toContain("- B: cheap, 0% at $1.00 a trial, estimated");
});

test("names and findings stay text in HTML, Markdown and CSV", () => {
  const text = '=1+1 </td><script>x("&")</script> | [a](http://b.example) @all \u001b[31m\n# `c`';
  const scores = [{ scorer: text, verdict: "fail", detail: text }];
  const trials = [text, "b"].map((arm) =>
    trialOf({ arm, task: text, verdict: "fail", scores, cost: costing(1), unsandboxed: true }),
  );
  const report = reportOn(text, trials);
  const [html, markdown, csv] = [htmlOf(report), markdownOf(report), csvOf(trials)];

  expect(html).not.toMatch(/<script|x\("/);
  expect(html).toContain("&#60;script&#62;x(&#34;&#38;&#34;)");
  expect(markdown.replace(/^```(text)?$/gm, "")).not.toMatch(/(?<!\\)[<[`]|http:\/\/|@all|^# \\`/m);
  const widths = markdown
    .split("## Findings")[1]
    .trim()
    .split("\n")
    .map((row) => row.split(/(?<!\\)\|/).length);
  expect(new Set(widths).size).toBe(1);
  expect(csv.trimEnd().split("\n")).toHaveLength(3);
  expect(csv).not.toMatch(/(^|,)"?=/m);
  expect(html + markdown + csv).not.toContain("\u001b");
});

test("the JUnit report of Node's test runner is read, and what is no report is not", async () => {
  const cwd = scratch();
  const source = `import { describe, test } from "node:test";
    describe("a & b", () => { test("ok", () => {}); test("ok", () => { throw new Error("<no>"); }); test.skip("later", () => {}); });`;
  writeFiles(cwd, { "x.test.mjs": source });
  const { stdout } = await execa(process.execPath, ["--test", "--test-reporter=junit", "x.test.mjs"], {
    cwd,
    reject: false,
  });
  expect([...parseJunit(stdout)]).toEqual([
    ["a & b > test > ok", "passed"],
    ["a & b > test > ok (2)", "failed"],
    ["a & b > test > later", "skipped"],
  ]);
  expect(
    parseJunit('\ufeff<?xml version="1.0"?>\r\n<testsuite><testcase name="x"><error/></testcase></testsuite>'),
  ).toEqual(new Map([["x", "failed"]]));
  const deep = `<testsuites>${"<testsuite>".repeat(20_000)}${"</testsuite>".repeat(20_000)}</testsuites>`;
  const external = '<!DOCTYPE a [<!ENTITY x SYSTEM "file:///nothing">]><html/>';
  for (const text of [stdout.slice(0, 200), "<html/>", "all passed", deep, external])
    expect(parseJunit(text)).toBeUndefined();
});

test("a test that is named by its path is the same test in any worktree", () => {
  const inSlot = (slot) =>
    parseJunit(`<testsuites><testcase name="/my state/boards/r/b/worktrees/${slot}/tree/test/a.mjs"/></testsuites>`);
  expect([...inSlot(1).keys(), ...inSlot(12).keys()]).toEqual(["test/a.mjs", "test/a.mjs"]);
});
