// Imports a log that evva wrote and compares the board with evva's own listing of it.
// Usage, after a build: node .ci/samples/evva.js SAMPLES_DIR
import { deepStrictEqual } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importEvva } from "../../packages/board/dist/evva.js";
import { Board, taskToJson } from "../../packages/board/dist/index.js";

const [samples] = process.argv.slice(2);
if (!samples) throw new Error("Usage: node .ci/samples/evva.js SAMPLES_DIR");
const sample = (name) => readFileSync(join(samples, name), "utf8");

const location = { dir: mkdtempSync(join(tmpdir(), "aw-evva-")), session: "imported" };
try {
  const board = await Board.open(location);
  await importEvva(board, sample("evva-session.jsonl"));
  await board.close();

  // evva does not count attempts.
  const listing = Board.read(location)
    .list()
    .map((task) => ({ ...taskToJson(task), attempt: undefined }));
  deepStrictEqual(JSON.parse(JSON.stringify(listing)), JSON.parse(sample("evva-session.expected.json")));
  console.log(`evva: ${listing.length} tasks match`);
} finally {
  rmSync(location.dir, { recursive: true });
}
