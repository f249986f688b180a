// Runs every file in cases/, or those whose name holds an argument, and prints their rows, then the rows ranked by
// distance from their floor, the missed targets and the failed cases. With --write it puts the tables in the docs.
// A case is a module that exports its `section` of docs/performance.md, and by default an async generator of rows.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { line, missed, ranking, withTables } from "./tables.js";

const PAGE = new URL("../docs/performance.md", import.meta.url);
const { values, positionals: words } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });

const all = readdirSync(new URL("cases", import.meta.url)).map((file) => basename(file, ".js"));
const names = all.filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
if (names.length === 0) refuse(`No case matches. The cases are: ${all.join(", ")}.`);
if (values.write && words.length > 0) refuse("--write takes the figures of a whole run. Name no case.");

function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Each case has a process of its own, so that neither its failure nor its heap reaches the next. */
async function runCase(name, dir) {
  const [rows, start] = [[], performance.now()];
  console.log(`\n${name}`);
  const child = fork(new URL("run-case.js", import.meta.url), [name], { env: { ...process.env, AW_BENCH_DIR: dir } });
  child.on("message", (row) => {
    rows.push(row);
    console.log(line(row));
  });
  const [code] = await once(child, "close");
  console.log(`${code === 0 ? "Took" : "FAILED after"} ${Math.round((performance.now() - start) / 1000)} s.`);
  return { name, rows, hasFailed: code !== 0 };
}

const list = (title, items) => console.log(`\n${title}\n${items.join("\n") || "None."}`);

console.log(`Node ${process.versions.node}, ${process.platform} ${process.arch}, ${availableParallelism()} cores`);
const [dir, results] = [mkdtempSync(join(tmpdir(), "aw-bench-")), []];
try {
  for (const name of names) results.push(await runCase(name, dir));
  const rows = results.flatMap((result) => result.rows);
  const failed = results.filter(({ hasFailed }) => hasFailed).map(({ name }) => name);
  list("Furthest from the floor first:", ranking(rows));
  list("Missed targets:", missed(rows));
  list("Failed cases:", failed);
  if (failed.length > 0) process.exitCode = 1;
  if (values.write) write(rows, failed);
} finally {
  rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
}

function write(rows, failed) {
  if (failed.length > 0) return console.log("\ndocs/performance.md is unchanged, because a case failed.");
  writeFileSync(PAGE, withTables(readFileSync(PAGE, "utf8"), rows));
  console.log("\nWrote the tables of docs/performance.md.");
}
