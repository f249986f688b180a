import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beginSealing, loadSigningKey, noteChange, RUN_PREDICATE, seal, storeAt, trustKey } from "@aw/evidence";
import { RunIndex } from "@aw/index";
import { campaign, scratch, seeded, writeFiles } from "@aw/testkit";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";

const TABLES = ["sources", "runs", "incidents", "permissions", "performance", "boards", "tasks", "errors"];
const line = (record) => `${JSON.stringify(record)}\n`;
const at = (second) => new Date(Date.UTC(2030, 0, 1, 0, 0, second)).toISOString();

async function makeStore() {
  const store = storeAt(scratch());
  const [key, index] = [await loadSigningKey(store.signingKey), new RunIndex(store.dir)];
  const dirOf = (run) => join(store.runs, run);
  const begin = (run, contract = {}) =>
    writeFiles(dirOf(run), {
      "contract.json": line({ created_at: at(0), task: run, attempt: 1, ...contract }),
      "output.log": run,
    });
  async function end(run, predicate = {}, signer = key) {
    writeFiles(dirOf(run), { "outcome.json": "{}" });
    await seal(
      dirOf(run),
      { predicateType: RUN_PREDICATE, predicate: { id: run, verdict: "passed", ended_at: at(9), ...predicate } },
      signer,
    );
    noteChange(store, { kind: "run", id: run });
  }
  const add = (run, contract, predicate, signer) => end(run, predicate, begin(run, contract) ?? signer);
  async function dump() {
    const tables = [];
    for (const table of TABLES) tables.push((await index.sql(`SELECT * FROM ${table} ORDER BY source, 1, 2`)).rows);
    return tables;
  }
  const states = async () => Object.fromEntries((await index.query("runs")).rows.map(({ run, state }) => [run, state]));
  return { store, index, dirOf, begin, end, add, dump, states };
}

test("after any history, a rebuild equals the incremental index row for row", async () => {
  const { store, index, dirOf, begin, end, dump } = await makeStore();
  const [random, open, sealed] = [seeded(8), [], []];
  const take = (runs) => runs.splice(random.int(runs.length), 1)[0];
  const beginOne = (step) =>
    open.push(`r${step}`) && begin(`r${step}`, { created_at: at(step), agent: { name: random.pick(["x", "y"]) } });
  const sealOne = (step) =>
    open.length > 0 &&
    sealed.push(take(open)) &&
    end(sealed.at(-1), {
      verdict: random.pick(["passed", "failed"]),
      work: { session_id: `s${random.int(3)}`, cost_usd: step / 10 },
    });
  const steps = [
    ...[beginOne, beginOne, beginOne, sealOne, sealOne, () => index.sync(), () => index.sync()],
    (step) =>
      open.length > 0 &&
      appendFileSync(
        join(dirOf(random.pick(open)), random.pick(["incidents.jsonl", "permissions.jsonl"])),
        line({ at: at(step), kind: "stall", tool: "Bash", by: "me" }),
      ),
    () => sealed.length > 3 && rmSync(dirOf(take(sealed)), { recursive: true }),
    (step) =>
      step % 5 === 0 ? rmSync(store.changes, { force: true }) : appendFileSync(store.changes, '{"schema":"aw/cha'),
  ];
  for (let step = 1; step <= campaign(200, 3000); step++) {
    await random.pick(steps)(step);
    if (step % 50 !== 0) continue;
    const incremental = await dump();
    expect(incremental[1]).toHaveLength(open.length + sealed.length);
    await index.rebuild();
    expect(await dump()).toEqual(incremental);
  }
  expect((await dump()).slice(0, 5).map((rows) => rows.length)).not.toContain(0);
});

test.each([
  ["deleted", (file) => rmSync(file)],
  [
    "overwritten",
    (file) => writeFileSync(file, "not a database, though long enough to look for a header in. ".repeat(9)),
  ],
  ["cut short", (file) => truncateSync(file, 5000)],
  ["garbled after its first page", (file) => writeFileSync(file, readFileSync(file).fill(0xa5, 4096))],
  [
    "laid out by another version",
    (file) => new Sqlite(file).exec("ALTER TABLE runs ADD more; DROP TABLE errors").close(),
  ],
])("a database that is %s loses nothing", async (_, ruin) => {
  const { index, add, dump } = await makeStore();
  for (const run of ["a", "b"]) await add(run);
  const before = await dump();
  ruin(index.file);
  expect(await dump()).toEqual(before);
});

test("verify --full finds a row that was edited in a sound database, and mends it", async () => {
  const { index, add, states } = await makeStore();
  await add("a", {}, { verdict: "failed" });
  await index.sync();
  new Sqlite(index.file).exec("UPDATE runs SET state = 'passed'").close();
  expect(await index.verify({ full: true })).toMatchObject({ valid: false, problems: [{ file: "runs/a" }] });
  expect([await states(), (await index.verify({ full: true })).valid]).toEqual([{ a: "failed" }, true]);
});

test.each([
  ["output.log", (path) => appendFileSync(path, "!")],
  ["contract.json", (path) => rmSync(path)],
  ["receipt.json", (path) => rmSync(path)],
])("a run whose %s is damaged is reported, makes the index incomplete, and hides no other", async (name, damage) => {
  const { index, dirOf, add, dump, states } = await makeStore();
  for (const run of ["a", "b", "c"]) await add(run);
  await index.sync();
  const [path, bytes] = [join(dirOf("b"), name), readFileSync(join(dirOf("b"), name))];
  damage(path);
  expect(await index.verify({ full: true })).toMatchObject({ valid: false, problems: [{ file: `runs/b/${name}` }] });
  expect(await index.query("errors")).toMatchObject({
    rows: [{ source: "runs/b" }],
    freshness: { state: "incomplete", damaged: 1 },
  });
  expect(await states()).toEqual({ a: "passed", b: "damaged", c: "passed" });
  const incremental = await dump();
  await index.rebuild();
  expect(await dump()).toEqual(incremental);

  writeFileSync(path, bytes);
  expect(await index.sync()).toMatchObject({ state: "current", read: 1 });
});

test("a sync reads only what changed, and notices a removal that nobody journalled", async () => {
  const { store, index, dirOf, add, states } = await makeStore();
  for (const run of ["a", "b"]) await add(run);
  utimesSync(store.runs, 1e9, 1e9);
  expect([(await index.sync()).read, (await index.sync()).read]).toEqual([2, 0]);
  await add("c");
  rmSync(dirOf("a"), { recursive: true });
  expect(await index.status()).toMatchObject({ state: "stale", unread: 2, runs: 2 });
  expect([(await index.sync()).read, await states()]).toEqual([2, { b: "passed", c: "passed" }]);
});

test("a run from another machine counts once its key is trusted", async () => {
  const { store, add, states } = await makeStore();
  const other = await loadSigningKey(join(scratch(), "other.pem"));
  await add("a", {}, {}, other);
  expect(await states()).toEqual({ a: "damaged" });
  trustKey(store, other);
  expect(await states()).toEqual({ a: "passed" });
});

test("a permission request is one row, with its latest decision and nothing of its input", async () => {
  const { index, dirOf, begin, end } = await makeStore();
  const asked = { at: at(1), request: "r1", tool: "Bash", input: { command: "SECRET" }, decision: "pending", by: null };
  begin("a");
  writeFiles(dirOf("a"), { "permissions.jsonl": line(asked) + line({ ...asked, decision: "deny", by: "me" }) });
  await end("a");
  expect((await index.query("permissions", { task: "a" })).rows).toMatchObject([
    { run: "a", line: 2, tool: "Bash", decision: "deny", decided_by: "me" },
  ]);
  expect(readFileSync(index.file).includes("SECRET")).toBe(false);
});

test("a new index that another connection is just making is waited for", async () => {
  const { index } = await makeStore();
  const other = new Sqlite(index.file).exec("BEGIN IMMEDIATE");
  const syncing = index.sync();
  other.close();
  expect(await syncing).toMatchObject({ state: "current" });
});

test("syncs that race leave each row once", async () => {
  const { index, add } = await makeStore();
  for (const run of ["a", "b", "c"]) {
    await add(run);
    await Promise.all([index.sync(), index.query("runs"), index.sync(), run === "b" && index.rebuild()]);
  }
  expect((await index.query("runs")).rows.map(({ run }) => run)).toEqual(["c", "b", "a"]);
});

test("neither a review nor a run that the budget or the provider cut short is a first try", async () => {
  const { index, add } = await makeStore();
  await add("a", {}, { verdict: "failed", error: "CHECK_FAILED" });
  await add("b");
  await add("c", { reviews: "b" });
  await add("d", {}, { verdict: "failed", error: "BUDGET_EXHAUSTED" });
  await add("e", {}, { verdict: "failed", error: "RATE_LIMITED" });
  expect((await index.query("stats")).rows).toMatchObject([{ runs: 5, first_tries: 2, first_try_pass_rate: 0.5 }]);
});

test("stats count a resumed conversation's cost once, and an interruption as no try", async () => {
  const { index, add } = await makeStore();
  const run = (id, second, attempt, verdict, session_id, cost_usd) =>
    add(
      id,
      { created_at: at(second), attempt, agent: { name: "x" } },
      { verdict, work: { model: "m", session_id, cost_usd } },
    );
  await run("a", 1, 1, "interrupted", "s1", 0.25);
  await run("b", 2, 2, "passed", "s1", 1);
  await run("c", 3, 1, "failed", "s2", 2);
  await run("d", 4, 1, "passed", "s3", null);
  expect((await index.query("stats")).rows).toEqual([
    {
      agent: "x",
      model: "m",
      runs: 4,
      passed: 2,
      first_tries: 2,
      first_try_pass_rate: 0.5,
      cost_usd: 3,
      runs_without_cost: 1,
      median_duration_ms: 6500,
      total_duration_ms: 26_000,
    },
  ]);
  expect((await index.query("performance", { since: new Date(at(2)), state: "passed", limit: 5 })).rows).toMatchObject([
    { run: "d" },
    { run: "b", cost_usd: 0.75 },
  ]);
});

test("SQL can read, and do nothing else", async () => {
  const { store, index, add, states } = await makeStore();
  await add("a");
  const other = join(store.dir, "other.sqlite");
  for (const sql of [
    "DELETE FROM runs RETURNING run",
    "SELECT 1; DROP TABLE runs",
    `ATTACH '${other}' AS o`,
    `VACUUM INTO '${other}'`,
    "PRAGMA journal_mode = DELETE",
    "SELECT load_extension('x')",
    "SELECT 1 AS a, 2 AS a",
    "",
  ]) {
    await expect(index.sql(sql), sql).rejects.toMatchObject({ code: "INVALID_QUERY" });
  }
  expect([existsSync(other), await states()]).toEqual([false, { a: "passed" }]);
  expect((await index.sql("SELECT attempt || '' AS text FROM runs WHERE run = ?", "a")).rows).toEqual([{ text: "1" }]);
});

test("a run with an outcome and no receipt is open only while it is being sealed", async () => {
  const { dirOf, begin, end, states } = await makeStore();
  begin("a");
  {
    using _sealing = beginSealing(dirOf("a"));
    writeFiles(dirOf("a"), { "outcome.json": "{}" });
    expect(await states()).toEqual({ a: "open" });
  }
  expect(await states()).toEqual({ a: "damaged" });
  await end("a");
  expect(await states()).toEqual({ a: "passed" });
});
