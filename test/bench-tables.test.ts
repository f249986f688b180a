import { expect, test } from "vitest";
import { missed, ranking, withTables } from "../bench/tables.js";

const measured = (aw, baseline, more) => ({ against: "git", unit: "ms", aw, baseline, ...more });
const rows = [
  { section: "Plans", name: "near", ...measured(100, 200, { atMost: 0.4 }) },
  { section: "Plans", name: "against itself", ...measured(900, 100, { isGrowth: true, atMost: 10 }) },
  { section: "Plans", name: "steep", sizes: [measured(100, 100), measured(2000, 500)] },
  { section: "Memory", name: "peak", unit: "MiB", aw: 100, atMost: 300 },
];

test("writing the benchmark's tables keeps the prose, drops the old figures, and can be repeated", () => {
  const page =
    "# Speed\n\nTop.\n\n## Plans\n\nHow.\n\n| Case | aw |\n|---|---|\n| old | 1 |\n\n## Memory\n\n## Notes\n\nKept.\n";
  const written = withTables(page, rows);
  expect(written).toContain("## Plans\n\nHow.\n\n| Case | aw | Baseline | Ratio | Target |\n");
  expect(written).toContain("| near | 100 ms | 200 ms (git) | 0.50× | ≤ 0.4× **missed** |\n");
  expect(written).toContain("| steep | git | 100 ms | 1.00× | 2,000 ms | 4.00× | 20.0× |\n\n## Memory\n\n| Case |");
  expect(written).toMatch(/^# Speed\n\nTop\.\n.*≤ 300 MiB \|\n\n## Notes\n\nKept\.\n$/s);
  expect(written).not.toContain("| old |");
  expect(withTables(written, rows)).toBe(written);
});

test("the ranking has the rows with a floor, furthest first, and growth beyond the job's is a missed target", () => {
  expect(ranking(rows).map((text) => text.trim())).toEqual([
    "4.00×  steep, at ten times the size: 2,000 ms (git)",
    "0.50×  near: 100 ms (git)",
  ]);
  expect(missed(rows)).toEqual(["near: 0.50×, not ≤ 0.4×", "steep, growth: 20.0×, not ≤ 12.5×"]);
});
