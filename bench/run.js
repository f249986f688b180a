// Runs every file in cases/, or those whose name holds an argument, and prints a Markdown table.
// A case is a module whose default export is an async generator of rows (see harness.js).
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";

const wanted = process.argv.slice(2);
const cases = readdirSync(new URL("cases", import.meta.url)).filter(
  (file) => wanted.length === 0 || wanted.some((word) => file.includes(word)),
);

const figure = (value) => (value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3));

function cells({ name, against, unit, aw, baseline, atMost }) {
  const isRatio = baseline !== undefined;
  const score = isRatio ? aw / baseline : aw;
  const target =
    atMost === undefined ? "" : `≤ ${atMost}${isRatio ? "×" : ` ${unit}`}${score > atMost ? " **missed**" : ""}`;
  const comparison = isRatio ? [`${figure(baseline)} ${unit} (${against})`, `${score.toFixed(2)}×`] : ["", ""];
  return [name, `${figure(aw)} ${unit}`, ...comparison, target];
}

process.env.AW_BENCH_DIR = mkdtempSync(join(tmpdir(), "aw-bench-"));
try {
  console.log(`Node ${process.versions.node}, ${process.platform} ${process.arch}, ${availableParallelism()} cores\n`);
  console.log("| Case | aw | Baseline | Ratio | Target |\n|---|---|---|---|---|");
  for (const file of cases) {
    const { default: rows } = await import(`./cases/${file}`);
    for await (const row of rows()) console.log(`| ${cells(row).join(" | ")} |`);
  }
} finally {
  rmSync(process.env.AW_BENCH_DIR, { recursive: true, force: true });
}
